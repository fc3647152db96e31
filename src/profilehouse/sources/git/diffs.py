"""Which files a diff changes, and who wrote it if it is a mailed patch."""

import codecs
import re
from typing import NamedTuple

from profilehouse.sources.git.text import storable_path, without_mark

_PAIR = re.compile(rb"^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+).*\n@@ ", re.MULTILINE)
# A binary file, an empty one and a plain rename have no such pair of lines.
_HEADER = re.compile(rb'^diff --git ("?\w/(.+)) ("?\w/\2)$', re.MULTILINE)
_RENAME = re.compile(rb"^(?:rename|copy) (?:from|to) (.+)$", re.MULTILINE)
_SENDER = re.compile(rb"\AFrom [0-9a-f]{40,64} .*\nFrom: (?:.|\n )*?<([^<>\s]+@[^<>\s]+)>")
_UNPREFIXED = re.compile(rb"^diff --git (.+) \1$", re.MULTILINE)


class Diff(NamedTuple):
    paths: list[str]
    author_address: str | None


def read_diff(content: bytes) -> Diff:
    uncolored = re.sub(rb"\x1b\[[\d;]*m", b"", without_mark(content))
    content = b"\n".join(line.rstrip() for line in uncolored.splitlines())
    paths = [_unquoted(name) for name in _RENAME.findall(content)]
    pairs = _PAIR.findall(content) + [(old, new) for old, _, new in _HEADER.findall(content)]
    unprefixed = [_unquoted(name) for name in _UNPREFIXED.findall(content)]
    paths += unprefixed
    for pair in pairs:
        names = [name for name in map(_unquoted, pair) if name != "/dev/null"]
        is_prefixed = not unprefixed and all(re.match(r"\w/", name) for name in names)
        paths += [name[2:] if is_prefixed else name for name in names]
    sender = _SENDER.match(content)
    return Diff(list(dict.fromkeys(paths)), storable_path(sender[1]) if sender else None)


def _unquoted(name: bytes) -> str:
    """Git quotes a name that has unusual letters, and spells their bytes as C does."""
    if name.startswith(b'"'):
        name = codecs.decode(name.strip(b'"'), "unicode_escape", "replace").encode(
            "latin-1", "replace"
        )
    return storable_path(name)
