"""How a capture's text is kept: prose stands once, however often it is printed or captured."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from profilehouse.transforms.pages.normalize import PASSAGE_MARKER


def content_hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def short_hash(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest()[:8], signed=True)


def skeleton_of(text: str, passages: Iterable[tuple[int, str]]) -> str:
    """The text with a marker in place of each passage, which is given after its position."""
    pieces, position = [], 0
    for start, passage in passages:
        pieces.append(text[position:start])
        position = start + len(passage)
    pieces.append(text[position:])
    return PASSAGE_MARKER.join(pieces)


def text_of(skeleton: str, passages: Sequence[str]) -> str:
    pieces = skeleton.split(PASSAGE_MARKER, len(passages))
    return "".join(piece + passage for piece, passage in zip(pieces, [*passages, ""], strict=True))
