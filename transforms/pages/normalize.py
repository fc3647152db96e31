"""One text for a page, however it was saved."""

import re
import unicodedata
from typing import NamedTuple

PASSAGE_MARKER = "\ufffc"  # Dropped from every text, so it is free to mark kept passages.

_PLAIN_BYTES = bytes(range(0x20, 0x7F)) + b"\n"
_OTHER_LINE_ENDS = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_DIGITS = b"01".ljust(256)
_SPACES = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(f"[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff{PASSAGE_MARKER}]")
# UTF-8 read as Windows-1252 or Latin-1; then a bullet read as Mac Roman, DOS or Cyrillic text.
_GARBLED = re.compile("[Â-ô][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]|‚Ä|ΓÇ|ÔÇ|вЂ")
_STILL_GARBLED = re.compile("â€|Ã[\x80-¿]|\ufffd")


class Normalized(NamedTuple):
    text: str
    layout: str  # 1 for each line kept and 0 for each blank one, to find a line in the file again.
    note: str | None


def normalize(text: str) -> Normalized:
    """Composed letters, plain spaces, and stripped lines with no blank ones between."""
    try:
        encoded = text.encode()
    except UnicodeEncodeError:  # JSON can spell half of a character.
        return normalize(text.encode(errors="replace").decode())
    # Searching the few unusual characters costs far less than searching the page.
    unusual = encoded.translate(None, _PLAIN_BYTES).decode()
    note = None
    if any(pair in text for pair in set(_GARBLED.findall(unusual))):
        text, note = _repair(text)
        unusual = text
    if _INVISIBLE.search(unusual):
        text = _INVISIBLE.sub("", text)
    if _SPACES.search(unusual):
        text = _SPACES.sub(" ", text)
    if not unicodedata.is_normalized("NFC", "a" + unusual) or _has_marks(unusual):
        text = unicodedata.normalize("NFC", text)
    as_saved = text.splitlines() if _OTHER_LINE_ENDS.search(unusual) else text.split("\n")
    lines = list(map(str.strip, as_saved))
    layout = bytes(map(bool, lines)).translate(_DIGITS).decode().rstrip("0")
    return Normalized("\n".join(filter(None, lines)), layout, note)


def _has_marks(unusual: str) -> bool:
    return any(map(unicodedata.combining, set(unusual)))


def _repair(text: str) -> tuple[str, str | None]:
    import ftfy  # Slow to import, and rarely needed.

    repaired = ftfy.fix_encoding(text)
    if _STILL_GARBLED.search(repaired):
        return repaired, "The text was garbled by a wrong encoding, and part of it still is."
    if repaired != text:
        return repaired, "The text was garbled by a wrong encoding, and has been repaired."
    return text, None
