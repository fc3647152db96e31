"""How a capture's text is kept: prose stands once, however often it is printed or captured."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from profilehouse.transforms.normalize import PASSAGE_MARKER


def content_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def short_hash(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8], signed=True)


def skeleton_of(text: str, passages: Iterable[tuple[int, int]]) -> tuple[str, list[str]]:
    """The text with a marker for each passage, and the passages in order."""
    pieces, taken, position = [], [], 0
    for start, end in passages:
        pieces.append(text[position:start])
        taken.append(text[start:end])
        position = end
    pieces.append(text[position:])
    return PASSAGE_MARKER.join(pieces), taken


def text_of(skeleton: str, passages: Sequence[str]) -> str:
    pieces = skeleton.split(PASSAGE_MARKER, len(passages))
    return "".join(piece + passage for piece, passage in zip(pieces, [*passages, ""], strict=True))
