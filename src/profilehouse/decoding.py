"""Bytes to text, for every file that a user gives. Newlines and accents stay as they were saved."""

import logging

from profilehouse.errors import ProfilehouseError

# The text itself shows a byte that could not be read, as U+FFFD.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_WESTERN = "Windows-1252"
_AS_LIKELY, _NEARLY_AS_LIKELY = 0.9, 0.75


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace")


def decode_list(data: bytes) -> str:
    """A few names can fit several code pages. The Western one is by far the commonest."""
    from chardet import EncodingEra, detect_all

    found = detect_all(data, True, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    best, most = found[0]["encoding"] or "utf-8", found[0]["confidence"]
    western = next((one["confidence"] for one in found if one["encoding"] == _WESTERN), 0.0)
    text = data.decode(_WESTERN if western > _AS_LIKELY * most else best, "replace")
    if western > _NEARLY_AS_LIKELY * most and text != data.decode(_WESTERN, "replace"):
        raise ProfilehouseError(
            f"Its encoding could be {_WESTERN} or {best}, which have different accents. "
            "Save it as UTF-8."
        )
    return text


def decode_page(data: bytes) -> str:
    """Pages come by the thousand, and for UTF-8 this is thirty times as quick as `decode`."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or ""


def encoding_of(start: bytes) -> str:
    """A stream's start may end inside a character, and UTF-8 may follow plain ASCII."""
    from chardet import EncodingEra, detect

    found = detect(start, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(start) + 1)["encoding"]
    return found if found and found != "ascii" else "utf-8"
