"""Read a file as its members: itself, the files in an archive, or the rows of a crawl."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from profilehouse.decoding import decode
from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import public_path
from profilehouse.sources.files import formats
from profilehouse.sources.files.archives import Entry, tar_entries, zip_entries
from profilehouse.sources.files.clutter import is_reading_table
from profilehouse.sources.files.csv_rows import csv_rows
from profilehouse.sources.files.damage import DAMAGE, broken
from profilehouse.sources.files.dating import dated
from profilehouse.sources.files.formats import is_container, kind_of
from profilehouse.sources.files.json_rows import json_rows
from profilehouse.sources.files.pages import (
    MEGABYTE,
    PAGE_LIMIT,
    Member,
    Pending,
    page_of_file,
    read_page,
    rejection,
    text_of_bytes,
)
from profilehouse.sources.files.paths import is_address, path_as_text
from profilehouse.sources.files.retries import ReadError
from profilehouse.sources.files.streams import (
    RefusalError,
    decompressed,
    open_stream,
    peek,
    read_if_small,
)

__all__ = ["Member", "is_container", "read_members", "read_text"]

NESTING_LIMIT = 3

# A member that is really named `a.jsonl#1` must not share its path with that file's first row.
_LOOKS_NESTED = re.compile(f"(?P<name>{formats.SUFFIX})(?P<mark>[#!])", re.IGNORECASE)
_LEADING_DOTS = re.compile(r"^(\.?/)+")


def read_members(source: str, share: int = 0, shares: int = 1) -> Iterator[Member]:
    """Stream a file's members, or every `shares`-th of them, starting at number `share`.

    Together the shares yield what one reader would. The exception is a sporadic failure to read,
    which each share that meets it reports under the file's own path.
    """
    if not 0 <= share < shares:
        raise ValueError(f"share must be from 0 to {shares - 1}, not {share}")
    return dated(_undated(source, share, shares), lambda: _undated(source, 0, 1))


def _undated(source: str, share: int, shares: int) -> Iterator[Member]:
    path = public_path(source) if is_address(source) else source
    try:
        if kind := kind_of(source):
            with open_stream(source) as stream:
                members = _contents(path, kind, stream, depth=1)
                yield from (load() for load in islice(members, share, None, shares))
        elif share == 0:
            yield _single_file(path, source)
    except RefusalError as refusal:
        if share == 0:
            yield Member(path, None, str(refusal))
    except (ReadError, OSError) as failure:
        error = failure if isinstance(failure, ReadError) else ReadError(failure)
        if share == 0 or error.is_sporadic:
            step = (
                "Run again later." if error.is_sporadic else "Check the path and its permissions."
            )
            problem = f"It is unreadable: {error.cause}. {step}"
            yield Member(path, None, problem, is_transient=True)


def read_text(file: Path, limit: int = PAGE_LIMIT) -> str:
    """A small file that is not a page, such as a user's list, however it was encoded."""
    try:
        with open_stream(path_as_text(os.fsencode(file.resolve()))) as stream:
            data = decompressed(stream).read(limit + 1)
    except (ReadError, RefusalError, *DAMAGE) as error:
        raise ProfilehouseError(f"{file} cannot be read: {error}") from None
    if len(data) > limit:
        raise ProfilehouseError(f"{file} is over the limit of {limit // MEGABYTE} MB. Split it.")
    member = text_of_bytes(str(file), data, limit, decode)
    if member.text is None:
        raise ProfilehouseError(f"{file}: {member.problem}")
    return member.text


def _single_file(path: str, source: str) -> Member:
    if (data := read_if_small(source)) is not None:
        return _page(path, data)
    with open_stream(source, limit=2 * PAGE_LIMIT) as stream:
        try:
            return read_page(path, stream)
        except DAMAGE as error:
            return Member(path, None, broken("compressed file", error))


def _page(path: str, data: bytes) -> Member:
    try:
        return page_of_file(path, data)
    except DAMAGE as error:
        return Member(path, None, broken("compressed file", error))


def _contents(path: str, kind: str, stream: IO[bytes], depth: int) -> Iterator[Pending]:
    """A container's members, and then its own problem if it is broken or holds none."""
    is_empty = True
    try:
        for member in _unpack(path, kind, decompressed(stream), depth):
            is_empty = False
            yield member
    except DAMAGE as error:
        yield rejection(path, broken(kind, error))
    except RefusalError as error:
        yield rejection(path, str(error))
    else:
        if is_empty:
            yield rejection(path, f"It is an empty {kind}, with no pages. Add some, or remove it.")


def _unpack(path: str, kind: str, stream: IO[bytes], depth: int) -> Iterator[Pending]:
    if not peek(stream, 1):
        return
    if kind in (formats.JSON, formats.JSON_LINES):
        yield from json_rows(path, stream, may_be_git_profile=kind == formats.JSON)
    elif kind == formats.CSV:
        yield from csv_rows(path, stream)
    elif kind == formats.WARC:
        from profilehouse.sources.files.warc import warc_rows

        yield from warc_rows(path, stream)
    elif kind == formats.PARQUET:
        from profilehouse.sources.files.parquet import parquet_rows

        yield from parquet_rows(path, stream)
    else:
        entries = zip_entries(stream) if kind == formats.ZIP else tar_entries(stream)
        for name, entry in _uniquely_named(entries):
            yield from _entry_members(f"{path}!/{name}", entry, kind, depth)


def _uniquely_named(entries: Iterator[Entry]) -> Iterator[tuple[str, Entry]]:
    """Archives may hold a name twice. The second becomes `a.txt (2)`."""
    uses: Counter[str] = Counter()
    for entry in entries:
        if is_reading_table(entry.name):
            continue
        name = _LEADING_DOTS.sub("", entry.name)
        if "#" in name or "!" in name:
            name = _LOOKS_NESTED.sub(lambda found: f"{found['name']}%{ord(found['mark']):X}", name)
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] = 1
        yield name, entry


def _entry_members(path: str, entry: Entry, kind: str, depth: int) -> Iterator[Pending]:
    if entry.problem:
        yield rejection(path, entry.problem)
    elif inner := kind_of(entry.name):
        # A .json file is more often one profile than a crawl, and holds no other file.
        yield from _nested_contents(path, entry, inner, depth + (inner != formats.JSON))
    elif kind == formats.ZIP:
        yield partial(_zipped_page, path, entry)
    else:
        # A tar is one stream: every share has to read it alike to meet a break at the same place.
        yield partial(_page, path, entry.open().read(PAGE_LIMIT + 1))


def _nested_contents(path: str, entry: Entry, kind: str, depth: int) -> Iterator[Pending]:
    if depth > NESTING_LIMIT:
        problem = f"It is nested more than {NESTING_LIMIT} deep. Unpack the outer archive first."
        yield rejection(path, problem)
        return
    try:
        stream = entry.open()
    except DAMAGE as error:
        yield rejection(path, broken("archive member", error))
    else:
        yield from _contents(path, kind, stream, depth)


def _zipped_page(path: str, entry: Entry) -> Member:
    try:
        with entry.open() as stream:
            return page_of_file(path, stream.read(PAGE_LIMIT + 1))
    except DAMAGE as error:
        return Member(path, None, broken("archive member", error))
