"""Bytes to text. Newlines, spaces and accents stay exactly as they were saved."""

import codecs
import re
from typing import NamedTuple

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 4096
_STRAYS_AS_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}
# Western words have an accent here and there. Other scripts have whole words of high bytes.
_FOREIGN_WORD = re.compile(rb"[\xc0-\xff]{4}")
_CUT_NOTE = "The file ends inside a character, which was left out. Save the page again in full."


class Decoded(NamedTuple):
    text: str
    note: str | None = None


def decode(data: bytes) -> Decoded:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, and say so if any byte was in doubt."""
    if b"\0" in data:
        if encoding := wide_encoding(data):
            return _decode_wide(data, encoding)
        # A write that was interrupted leaves the rest of the file as zeros.
        data = data.rstrip(b"\0") or data
    try:
        return Decoded(data.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError:
        if encoding := wide_encoding(data):
            return _decode_wide(data, encoding)
        return _decode_narrow(data)


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a mark, or the places of the zero bytes, show."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    zeros = [sample[place::4].count(0) / max(len(sample[place::4]), 1) for place in range(4)]
    if zeros[3] == 1 and zeros[2] > 0.5 > zeros[0]:
        return "utf-32-le"
    if zeros[0] == 1 and zeros[1] > 0.5 > zeros[3]:
        return "utf-32-be"
    even, odd = (zeros[0] + zeros[2]) / 2, (zeros[1] + zeros[3]) / 2
    if max(even, odd) < max(0.05, 4 * min(even, odd)):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_wide(data: bytes, encoding: str) -> Decoded:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    text = decoder.decode(data).removeprefix("\ufeff").rstrip("\0")
    if text.count("\ufffd") > data.count("\ufffd".encode(encoding)):
        return Decoded(text, f"Some bytes are not {encoding.upper()} and were replaced by \ufffd.")
    return Decoded(text, _CUT_NOTE if decoder.getstate()[0] else None)


def _decode_narrow(data: bytes) -> Decoded:
    """Choose between damaged UTF-8 and Windows-1252, which seldom forms UTF-8 by chance."""
    body = data.removeprefix(codecs.BOM_UTF8)
    text, used = codecs.utf_8_decode(body, "surrogateescape", False)
    valid, _ = codecs.utf_8_decode(body, "ignore", False)
    strays = len(text) - len(valid)
    if not strays:
        return Decoded(text, _CUT_NOTE)
    multibyte = len(valid) - len(valid.encode("ascii", "ignore"))
    if len(body) == len(data) and multibyte * 4 < strays and "•" not in valid:
        return _decode_windows_1252(data)
    note = (
        f"{strays:,} {'byte is' if strays == 1 else 'bytes are'} not UTF-8, the first on line "
        f"{_line_of_first_stray(body)}; read as Windows-1252. Check the text there."
    )
    text = text.translate(_STRAYS_AS_WINDOWS_1252)
    return Decoded(text, note if used == len(body) else f"{note} {_CUT_NOTE}")


def _line_of_first_stray(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        data = data[: error.start + 1]
    return len(data.splitlines())


def _decode_windows_1252(data: bytes) -> Decoded:
    text = data.decode("cp1252", "replace")
    if "\ufffd" in text or _FOREIGN_WORD.search(data):
        return Decoded(
            text,
            "The encoding is unknown and was read as Windows-1252, so letters may be wrong. "
            "Save the file as UTF-8.",
        )
    return Decoded(text)
