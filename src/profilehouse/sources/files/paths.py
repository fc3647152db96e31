"""File names as valid Unicode that leads back to the same file under any locale."""

import os
import re

_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")
_LOOKS_ESCAPED = re.compile(rb"\\(?=x[0-9a-f]{2})")
_ESCAPE = re.compile(rb"\\x([89a-f][0-9a-f]|5c)")
_NAMES_ARE_BYTES = os.name == "posix"


def is_address(path: str) -> bool:
    """Whether this is an fsspec address such as `s3://bucket/key`."""
    return _ADDRESS.match(path) is not None


def path_as_text(path: bytes) -> str:
    r"""Read a name as UTF-8, spelling any other byte as `\xe9`."""
    if b"\\" in path and _NAMES_ARE_BYTES:
        # Otherwise a name that really holds `\xe9` could not be told from an escaped one.
        path = _LOOKS_ESCAPED.sub(rb"\\x5c", path)
    return path.decode("utf-8", "backslashreplace")


def path_as_bytes(path: str) -> bytes:
    """Undo `path_as_text`."""
    encoded = path.encode("utf-8", "surrogateescape")
    if "\\x" in path and _NAMES_ARE_BYTES:
        return _ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), encoded)
    return encoded


def typed_as_bytes(source: str) -> bytes:
    """The name that a user meant, also when the locale cannot spell it."""
    try:
        return os.fsencode(source)
    except UnicodeEncodeError:
        return source.encode("utf-8", "surrogateescape")
