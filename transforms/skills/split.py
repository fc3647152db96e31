"""Split the glued lists of one page into their items."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from profilehouse.transforms.skills.vocabulary import Vocabulary

CAPS: dict[tuple[str, bool], int] = {
    ("skill", False): 15,
    ("language", False): 10,
    ("skill", True): 6,
    ("language", True): 8,
}


class GluedList(NamedTuple):
    text: str
    kind: Literal["language", "skill"]
    is_on_card: bool
    may_be_cut: bool = False


class Split(NamedTuple):
    items: tuple[str, ...]
    is_sure: bool


def split_lists(lists: Sequence[GluedList], vocabulary: Vocabulary) -> list[Split]:
    """Split at changes of case alone, which is never sure."""
    return [Split(tuple(re.split("(?<=[a-z+#])(?=[A-Z])", one.text)), False) for one in lists]
