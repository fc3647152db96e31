"""What a run has changed in the draft, for the later steps to go by."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Changed:
    is_everything: bool = False  # The code or the words changed, or the user asked for a rebuild.
    repo_keys: frozenset[str] = frozenset()  # Loaded, derived again, erased from or removed.
    has_erased: bool = False  # Something is gone that must not stay in the file's bytes either.

    def __or__(self, other: "Changed") -> "Changed":
        return Changed(
            self.is_everything or other.is_everything,
            self.repo_keys | other.repo_keys,
            self.has_erased or other.has_erased,
        )
