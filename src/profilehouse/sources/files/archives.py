"""The entries of zip and tar archives, in the order in which they are stored."""

import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, NamedTuple, cast

from profilehouse.sources.files.clutter import is_skipped_path
from profilehouse.sources.files.pages import MEGABYTE
from profilehouse.sources.files.paths import path_as_text
from profilehouse.sources.files.streams import Rest, random_access

_ENTRY_MAGIC = b"PK\x03\x04"
_PADDING_MB = 16  # A tar ends in zeros, up to the size of its blocks.
_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_LINK = "It is a link or a device, not a file. Pack the file itself."


class Entry(NamedTuple):
    """A file in an archive. It can be opened only until the next entry is asked for."""

    name: str
    open: Callable[[], IO[bytes]]
    problem: str | None = None


def zip_entries(stream: IO[bytes]) -> Iterator[Entry]:
    with random_access(stream) as file:
        archive = _open_zip(file)
        named = [(_zip_name(info).replace("\\", "/"), info) for info in archive.infolist()]
        names = {name for name, _ in named}
        for name, info in named:
            if not name.endswith("/") and not is_skipped_path(name, names):
                yield Entry(name, partial(archive.open, info), _zip_problem(info))


def tar_entries(stream: IO[bytes]) -> Iterator[Entry]:
    """Each entry is read as an archive of its own.

    tarfile reports a cut or damaged header only if it is the first, and takes any other for the
    archive's end. It would also keep every header in memory.
    """
    pages: set[str] = set()
    while True:
        rest = _TarEntry(stream)
        archive = tarfile.TarFile(fileobj=cast(IO[bytes], rest), encoding="utf-8")
        if not (info := archive.next()):
            break
        rest.is_in_header = False
        name = path_as_text(info.name.encode("utf-8", "surrogateescape"))
        if name.endswith((".html", ".htm")):
            pages.add(name)
        if not info.isdir() and not is_skipped_path(name, pages):
            open_entry = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
            yield Entry(name, open_entry, None if info.isfile() else _LINK)
        if not (info.isdir() or info.islnk() or info.issym()):
            rest.seek(info.offset_data + info.size + -info.size % tarfile.BLOCKSIZE)
    # Reading on to the end also makes gzip compare its checksum.
    if any(stream.read(MEGABYTE).strip(b"\0") for _ in range(_PADDING_MB)):
        raise tarfile.ReadError("more data follows its end")


class _TarEntry(Rest):
    """A tar always says how much follows, so a short read is a cut."""

    is_in_header = True

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0 or (self.is_in_header and self.tell() + size > MEGABYTE):
            raise tarfile.ReadError("a header has an impossible size")
        if len(data := super().read(size)) < size:
            raise EOFError
        return data


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    starts_with_an_entry = file.read(len(_ENTRY_MAGIC)) == _ENTRY_MAGIC
    archive = zipfile.ZipFile(file) if zipfile.is_zipfile(file) else None
    # In a cut archive, zipfile may find the directory of another one that is stored inside it.
    if not archive or (starts_with_an_entry and all(i.header_offset for i in archive.infolist())):
        raise zipfile.BadZipFile("its end is cut off or damaged")
    return archive


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 names without saying so, and zipfile then assumes code page 437."""
    if info.flag_bits & _UTF8_NAME_FLAG:
        return info.filename
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _zip_problem(info: zipfile.ZipInfo) -> str | None:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return "It is encrypted. Unpack the archive with its password, and load the folder."
    if info.compress_type not in _ZIP_METHODS:
        return "Its compression method is not supported. Unpack the archive, and load the folder."
    return _LINK if stat.S_ISLNK(info.external_attr >> 16) else None
