"""Read a file as its members: itself, the files in an archive, or the rows of a crawl."""

import errno
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.archives import Entry, tar_entries, zip_entries
from profilehouse.sources.files.clutter import has_skipped_part
from profilehouse.sources.files.json_lines import json_rows
from profilehouse.sources.files.pages import (
    PAGE_LIMIT,
    Member,
    Pending,
    page_of_file,
    read_page,
    rejection,
    size_limit,
    too_large,
)
from profilehouse.sources.files.paths import path_as_text
from profilehouse.sources.files.retries import ReadError
from profilehouse.sources.files.streams import (
    RefusalError,
    open_stream,
    peek,
    read_if_small,
    unzipped,
)

__all__ = ["Member", "is_container", "read_members", "read_text"]

NESTING_LIMIT = 3

_ZIP, _TAR, _JSON_LINES, _PARQUET = "zip archive", "tar archive", "JSON Lines file", "Parquet file"
_KINDS = {
    suffix + compressed: kind
    for kind, suffixes in (
        (_ZIP, [".zip"]),
        (_TAR, [".tar", ".tgz"]),
        (_JSON_LINES, [".jsonl", ".ndjson", ".jsonlines"]),
        (_PARQUET, [".parquet", ".pq"]),
    )
    for suffix in suffixes
    for compressed in ("", ".gz")
}
_SUFFIXES = tuple(_KINDS)
# A member that is really named `a.jsonl#1` must not share its path with that file's first row.
_LOOKS_NESTED = re.compile(f"({'|'.join(map(re.escape, _SUFFIXES))})([#!])", re.IGNORECASE)
_LEADING_DOTS = re.compile(r"^(\.?/)+")
_QUOTED_NAME = re.compile(r"""( for file)? b?['"].*['"]""")
# What the decompressors raise for damaged data.
_DAMAGE = (
    *(EOFError, OSError, ValueError, NotImplementedError, OverflowError),
    *(lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error),
)


def is_container(path: str) -> bool:
    """Whether a file of this name may hold many members."""
    return path.lower().endswith(_SUFFIXES)


def read_members(path: str, share: int = 0, shares: int = 1) -> Iterator[Member]:
    """Stream a file's members, or every `shares`-th of them, starting at number `share`.

    Together the shares yield what one reader would. The exception is a sporadic failure to read,
    which each share that meets it reports under the file's own path.
    """
    if not 0 <= share < shares:
        raise ValueError(f"share must be from 0 to {shares - 1}, not {share}")
    try:
        if is_container(path):
            with open_stream(path) as stream:
                members = _contents(path, path, stream, depth=1)
                yield from (load() for load in islice(members, share, None, shares))
        elif share == 0:
            yield _single_file(path)
    except RefusalError as error:
        if share == 0:
            yield Member(path, None, str(error))
    except (ReadError, OSError) as failure:
        error = failure if isinstance(failure, ReadError) else ReadError(failure)
        if share == 0 or error.is_sporadic:
            step = (
                "Run again later." if error.is_sporadic else "Check the path and its permissions."
            )
            problem = f"It is unreadable: {error.cause}. {step}"
            yield Member(path, None, problem, is_transient=True)


def read_text(file: Path) -> str:
    """A small file that is not a page, such as a user's list, however it was encoded."""
    try:
        with open_stream(path_as_text(os.fsencode(file.resolve()))) as stream:
            member = read_page(str(file), stream, PAGE_LIMIT)
    except (ReadError, RefusalError, *_DAMAGE) as error:
        raise ProfilehouseError(f"{file} cannot be read: {error}") from None
    if member.text is None:
        raise ProfilehouseError(f"{file}: {member.problem}")
    return member.text


def _single_file(path: str) -> Member:
    if (data := read_if_small(path)) is not None:
        return _page(path, data, size_limit(path))
    with open_stream(path) as stream:
        try:
            return read_page(path, stream, size_limit(path))
        except _DAMAGE as error:
            return Member(path, None, _broken("gzip archive", error))


def _page(path: str, data: bytes, limit: int) -> Member:
    try:
        return page_of_file(path, data, limit)
    except _DAMAGE as error:
        return Member(path, None, _broken("gzip archive", error))


def _contents(path: str, name: str, stream: IO[bytes], depth: int) -> Iterator[Pending]:
    """A container's members, and then its own problem if it is broken or holds none."""
    kind = next(kind for suffix, kind in _KINDS.items() if name.lower().endswith(suffix))
    is_empty = True
    try:
        for member in _unpack(path, kind, unzipped(stream), depth):
            is_empty = False
            yield member
    except _DAMAGE as error:
        yield rejection(path, _broken(kind, error))
    except RefusalError as error:
        yield rejection(path, str(error))
    else:
        if is_empty:
            yield rejection(path, f"It is an empty {kind}, with no pages. Add some, or remove it.")


def _unpack(path: str, kind: str, stream: IO[bytes], depth: int) -> Iterator[Pending]:
    if not peek(stream, 1):
        return
    if kind == _JSON_LINES:
        yield from json_rows(path, stream)
    elif kind == _PARQUET:
        from profilehouse.sources.files.parquet import parquet_rows

        yield from parquet_rows(path, stream)
    else:
        entries = zip_entries(stream) if kind == _ZIP else tar_entries(stream)
        for name, entry in _uniquely_named(entries):
            yield from _entry_members(f"{path}!/{name}", entry, kind, depth)


def _uniquely_named(entries: Iterator[Entry]) -> Iterator[tuple[str, Entry]]:
    """Archives may hold a name twice. The second becomes `a.txt (2)`."""
    uses: Counter[str] = Counter()
    for entry in entries:
        if has_skipped_part(entry.name):
            continue
        name = _LEADING_DOTS.sub("", entry.name)
        if "#" in name or "!" in name:
            name = _LOOKS_NESTED.sub(lambda found: f"{found[1]}%{ord(found[2]):X}", name)
        while uses[name]:
            uses[name] += 1
            name = f"{name} ({uses[name]})"
        uses[name] = 1
        yield name, entry


def _entry_members(path: str, entry: Entry, kind: str, depth: int) -> Iterator[Pending]:
    limit = size_limit(entry.name)
    if entry.problem:
        yield rejection(path, entry.problem)
    elif is_container(entry.name):
        yield from _nested_contents(path, entry, depth + 1)
    elif entry.size > limit:
        yield rejection(path, too_large(limit))
    elif kind == _ZIP:
        yield partial(_zipped_page, path, entry, limit)
    else:
        # A tar is one stream: every share has to read it alike to meet a break at the same place.
        yield partial(_page, path, entry.open().read(), limit)


def _nested_contents(path: str, entry: Entry, depth: int) -> Iterator[Pending]:
    if depth > NESTING_LIMIT:
        problem = f"It is nested more than {NESTING_LIMIT} deep. Unpack the outer archive first."
        yield rejection(path, problem)
        return
    try:
        stream = entry.open()
    except _DAMAGE as error:
        yield rejection(path, _broken("archive member", error))
    else:
        yield from _contents(path, entry.name, stream, depth)


def _zipped_page(path: str, entry: Entry, limit: int) -> Member:
    try:
        with entry.open() as stream:
            return page_of_file(path, stream.read(limit + 1), limit)
    except _DAMAGE as error:
        return Member(path, None, _broken("archive member", error))


def _broken(kind: str, error: Exception) -> str:
    # Only the system's own errors have a number. A damaged offset makes an invalid seek.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        raise ReadError(error)
    words = _QUOTED_NAME.sub("", str(error)).split()
    cause = " ".join(words)[:120].rstrip(".") or "it ends too early"
    return f"It is a broken {kind} ({cause}). Download or create it again."
