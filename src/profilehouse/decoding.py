"""Bytes to text, for every file that a user gives. Newlines and accents stay as they were saved."""

import logging

# The text itself shows a byte that could not be read, as U+FFFD.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def decode_page(data: bytes) -> str:
    """Pages come by the thousand, and for UTF-8 this is thirty times as quick as `decode`."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or ""


def encoding_of(start: bytes) -> str:
    """A stream's start may end inside a character, and UTF-8 may follow plain ASCII."""
    from chardet import EncodingEra, detect

    found = detect(start, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(start) + 1)["encoding"]
    return found if found and found != "ascii" else "utf-8"
