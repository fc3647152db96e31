"""The entries of zip and tar archives, in the order in which they are stored."""

import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, NamedTuple, Self, cast

from profilehouse.sources.files.cut_zip import HEADER_MAGIC, entries_before_the_cut
from profilehouse.sources.files.pages import MEGABYTE
from profilehouse.sources.files.paths import path_as_text
from profilehouse.sources.files.streams import random_access

_ENCRYPTED_FLAG = 0x1
_UTF8_NAME_FLAG = 0x800
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_LONG_HEADERS = (
    tarfile.GNUTYPE_LONGNAME,
    tarfile.GNUTYPE_LONGLINK,
    tarfile.XHDTYPE,
    tarfile.XGLTYPE,
)
_LINK = "It is a link or a device, not a file. Pack the file itself."


class Entry(NamedTuple):
    """A file in an archive. It can be opened only until the next entry is asked for."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    problem: str | None = None


def zip_entries(stream: IO[bytes]) -> Iterator[Entry]:
    with random_access(stream) as file:
        try:
            archive = _open_zip(file)
        except zipfile.BadZipFile:
            for info, open_entry in entries_before_the_cut(file):
                yield from _zip_entry(info, open_entry)
            raise
        for info in archive.infolist():
            yield from _zip_entry(info, partial(archive.open, info))


def tar_entries(stream: IO[bytes]) -> Iterator[Entry]:
    with tarfile.TarFile(fileobj=stream, tarinfo=_StrictHeader, encoding="utf-8") as archive:
        while info := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would keep every header.
            if not info.isdir():
                name = path_as_text(info.name.encode("utf-8", "surrogateescape"))
                open_entry = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
                yield Entry(name, info.size, open_entry, None if info.isfile() else _LINK)
    # Reading on to the end also makes gzip compare its checksum.
    if stream.read(16 * MEGABYTE).strip(b"\0"):
        raise tarfile.ReadError("more data follows its end")


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    starts_with_an_entry = file.read(len(HEADER_MAGIC)) == HEADER_MAGIC
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile:
        if starts_with_an_entry:
            raise zipfile.BadZipFile("its end is cut off or damaged") from None
        raise
    # In a cut archive, zipfile may find the directory of another one that is stored inside it.
    if starts_with_an_entry and all(info.header_offset for info in archive.infolist()):
        raise zipfile.BadZipFile("its directory does not match its content")
    return archive


def _zip_entry(info: zipfile.ZipInfo, open_entry: Callable[[], IO[bytes]]) -> Iterator[Entry]:
    name = _zip_name(info).replace("\\", "/")
    if not name.endswith("/"):
        yield Entry(name, info.file_size, open_entry, _zip_problem(info))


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


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a cut or damaged header for the archive's end, and loses the rest silently."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise tarfile.ReadError(str(error)) from None
        if header.size < 0 or (header.type in _LONG_HEADERS and header.size > MEGABYTE):
            raise tarfile.ReadError("a header has an impossible size")
        return header
