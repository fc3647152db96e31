"""Find the files behind the sources that a user names."""

import os
import stat
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import starmap
from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import public_path
from profilehouse.sources.files.clutter import is_clutter, is_skipped, pages_owning
from profilehouse.sources.files.paths import is_address, path_as_bytes, path_as_text, typed_as_bytes
from profilehouse.sources.files.remote import list_objects


class SourceFile(NamedTuple):
    """A file that `read_members` can open. Its stamp changes whenever its content may have."""

    path: str
    stamp: str
    size: int
    address: str | None = None  # What to open, if `path` leaves out a password or a query.


def find_files(sources: Sequence[str]) -> list[SourceFile]:
    """Every file in these files, folders and addresses, once each and sorted by path."""
    found: dict[str, SourceFile] = {}
    walked: set[tuple[int, int]] = set()
    for source in sorted({source.removeprefix("file://") for source in sources}):
        if is_address(source):
            files: Iterator[SourceFile] = starmap(_stored, list_objects(source))
        else:
            files = _local_files(_existing_path(source), walked)
        found.update({file.path: file for file in files})
    return [found[path] for path in sorted(found)]


def _stored(address: str, stamp: str, size: int) -> SourceFile:
    path = public_path(address)
    return SourceFile(path, stamp, size, None if path == address else address)


def _existing_path(source: str) -> bytes:
    typed = os.path.expanduser(typed_as_bytes(source))
    try:
        os.lstat(typed)
    except PermissionError:
        pass  # It may well exist, and reading it will name the cause.
    except (OSError, ValueError):
        raise ProfilehouseError(
            f"{path_as_text(typed) or 'An empty path'} does not exist. "
            "Check the spelling, or give a file, folder or archive of saved pages."
        ) from None
    # After a link, `..` is the parent of the link's target, which only the disk knows.
    return os.path.realpath(typed) if b".." in typed.split(b"/") else os.path.abspath(typed)


def _local_files(path: bytes, walked: set[tuple[int, int]]) -> Iterator[SourceFile]:
    if os.path.isdir(path):
        yield from _walk(path, walked)
    elif not is_clutter(path_as_text(os.path.basename(path))):
        try:
            yield _stamped(path_as_text(path), os.stat(path))
        except OSError:
            yield _unreadable(path_as_text(path))


def _walk(root: bytes, walked: set[tuple[int, int]]) -> Iterator[SourceFile]:
    waiting = deque([root])
    while waiting:
        folder = waiting.popleft()
        try:
            status = os.stat(folder)
            if (status.st_dev, status.st_ino) in walked:
                continue
            walked.add((status.st_dev, status.st_ino))
            files, folders = _list_folder(folder)
        except OSError:
            yield _unreadable(path_as_text(folder))
            continue
        yield from files
        _queue_folders(folders, waiting)


def _queue_folders(folders: list[bytes], waiting: deque[bytes]) -> None:
    """Links wait until last, so that a folder with two names is found under its real one."""
    for folder in sorted(folders):
        if not os.path.islink(folder):
            waiting.appendleft(folder)
        elif not _leads_upward(folder):
            waiting.append(folder)


def _leads_upward(link: bytes) -> bool:
    target = os.path.join(os.path.realpath(link), b"")
    return os.path.join(os.path.realpath(os.path.dirname(link)), b"").startswith(target)


def _list_folder(folder: bytes) -> tuple[list[SourceFile], list[bytes]]:
    files, folders = [], []
    prefix = path_as_text(os.path.join(folder, b""))
    with _entries_of(folder) as entries:
        for entry in entries:
            name = entry.name
            if not name.isascii() or "\\" in name:
                name = path_as_text(os.fsencode(name))
            if is_skipped(name):
                continue
            try:
                status = entry.stat()
            except OSError:
                files.append(_unreadable(prefix + name))
                continue
            if not stat.S_ISDIR(status.st_mode):
                files.append(_stamped(prefix + name, status))
            elif not any(os.path.exists(path_as_bytes(p)) for p in pages_owning(prefix + name)):
                folders.append(os.path.join(folder, os.fsencode(entry.name)))
    return files, folders


@contextmanager
def _entries_of(folder: bytes) -> Iterator[Iterator[os.DirEntry[str]]]:
    """Listing through a descriptor spares each `stat` the walk down the whole path."""
    with ExitStack() as cleanup:
        handle: str | int = os.fsdecode(folder)
        if os.scandir in os.supports_fd:
            handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
            cleanup.callback(os.close, handle)
        yield cleanup.enter_context(os.scandir(handle))


def _stamped(path: str, status: os.stat_result) -> SourceFile:
    # Copying tools restore the modification time, but cannot restore the change time.
    size = status.st_size
    return SourceFile(path, f"{size}:{status.st_mtime_ns}:{status.st_ctime_ns}", size)


def _unreadable(path: str) -> SourceFile:
    return SourceFile(path, "unreadable", 0)
