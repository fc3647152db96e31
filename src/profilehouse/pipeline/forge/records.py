"""What the reading of forges hands to their load."""

from dataclasses import dataclass, field

from profilehouse.pipeline.source import Staged
from profilehouse.transforms.people.erasure import Trace


@dataclass
class StagedForges(Staged):
    repo_keys: set[str] = field(default_factory=set)
    forgotten: list[Trace] = field(default_factory=list)  # The accounts that were left out.
