"""Bytes to text, for every file that a user gives. Newlines and accents stay as they were saved."""

import codecs
from contextlib import suppress

# Left to choose among all encodings, a detector misreads English text with a few accents.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252".split()


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252. A last character that is cut is left out."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):  # Detection would add half to the cost of a page.
            return data.decode().removeprefix("\ufeff")
    return codecs.getincrementaldecoder(encoding_of(data))("replace").decode(data)


def encoding_of(data: bytes) -> str:
    import chardet

    detected = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return codecs.lookup(detected["encoding"] or "cp1252").name
