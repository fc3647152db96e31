"""The `linguist-generated` and `linguist-vendored` marks in committed .gitattributes files.

They are a project's own word on which files nobody wrote. No other attribute is heeded.
"""

from collections.abc import Collection
from dataclasses import dataclass

from profilehouse.sources.git.git import Git, GitError
from profilehouse.sources.git.text import digest

_MARKS = ("linguist-generated", "linguist-vendored")


@dataclass(frozen=True)
class Marks:
    indexed: Git | None
    fingerprint: str

    def exclusions(self, paths: Collection[str]) -> dict[str, bool]:
        """For each marked path: True if it is to be left out, False if it is declared source."""
        if not self.indexed:
            return {}
        # Git refuses paths that climb out of the tree, which only a malformed commit holds.
        request = "".join(f"{path}\0" for path in paths if _stays_inside(path))
        command = ("check-attr", "--cached", "--stdin", "-z", *_MARKS)
        answer = self.indexed.run(*command, stdin=request.encode(errors="surrogateescape"))
        fields = answer.decode(errors="surrogateescape").split("\0")
        verdicts: dict[str, bool] = {}
        for path, value in zip(fields[0::3], fields[2::3], strict=False):
            if value != "unspecified":
                verdicts[path] = verdicts.get(path, False) or value not in ("unset", "false")
        return verdicts


def read_marks(store: Git, head: str) -> Marks:
    entries = _attribute_files(store, head)
    contents = dict(store.objects(entries.values()))
    marking = [entry for entry, blob in entries.items() if b"linguist-" in contents.get(blob, b"")]
    if not marking:
        return Marks(None, "")
    # An index of their own keeps these files from the diffs, where `-diff` would hide lines.
    index = {"GIT_INDEX_FILE": str(store.directory / "attributes-index")}
    indexed = Git(store.directory, {**store.variables, **index})
    listing = b"".join(entry + b"\0" for entry in marking)
    indexed.run("update-index", "-z", "--index-info", stdin=listing)
    return Marks(indexed, digest(listing.hex()))


def _attribute_files(store: Git, head: str) -> dict[bytes, str]:
    """Each .gitattributes file's line in the tree, with the id of its content."""
    try:
        entries = store.run("ls-tree", "-r", "-z", head).split(b"\0")
    except GitError:  # A partial clone may lack the trees.
        return {}
    names = (b"\t.gitattributes", b"/.gitattributes")
    return {entry: entry.split()[2].decode() for entry in entries if entry.endswith(names)}


def _stays_inside(path: str) -> bool:
    return not path.startswith("/") and ".." not in path.split("/")
