"""Reads a list of repositories: a path or an address on each line, then an optional name."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from profilehouse.sources.files.members import read_text
from profilehouse.sources.git.fetching import is_address

_COMMENT = re.compile(r"(?:^|\s)#.*")
_NAMED = re.compile(r"(?P<place>.+?)[\s,;]+(?P<name>[\"']?[\w.~-]+(?:/[\w.~-]+)*[\"']?)")


class Listed(NamedTuple):
    place: str
    name: str | None = None


def read_list(file: Path) -> list[Listed]:
    """A relative path starts from the list's own folder, wherever the run is started."""
    file = file.expanduser()
    text = read_text(file)
    lines = (_COMMENT.sub("", line).strip().rstrip(",;") for line in text.splitlines())
    return [_entry(line, file.parent) for line in lines if line]


def _entry(line: str, folder: Path) -> Listed:
    named = _NAMED.fullmatch(line)
    if not named or os.path.isdir(_resolved(line, folder)):  # A folder's name can hold spaces.
        return Listed(_resolved(line, folder))
    return Listed(_resolved(named["place"], folder), named["name"].strip("\"'"))


def _resolved(place: str, folder: Path) -> str:
    place = place.strip("\"'")
    return place if is_address(place) else str(folder / os.path.expanduser(place))
