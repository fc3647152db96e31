"""Open files and objects as streams of bytes."""

import bz2
import gzip
import io
import lzma
import os
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from profilehouse.sources.files.paths import is_address, path_as_bytes
from profilehouse.sources.files.remote import downloaded
from profilehouse.sources.files.retries import ReadError

_SMALL_FILE_BYTES = 2**20
_BUFFER_BYTES = 2**16
_SPOOL_BYTES = 32 * 2**20
_COPY_LIMIT_GB = 1
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class RefusalError(Exception):
    """A file that will not be read. The message gives the cause and the next step."""


def read_if_small(path: str) -> bytes | None:
    """A small local file in four system calls, or None for whatever needs `open_stream`."""
    if is_address(path):
        return None
    try:
        descriptor = os.open(path_as_bytes(path), _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode) or status.st_size > _SMALL_FILE_BYTES:
                return None
            data = os.read(descriptor, status.st_size + 1)
        finally:
            os.close(descriptor)
    except OSError:
        return None
    return data if len(data) == status.st_size else None


def open_stream(path: str, limit: int | None = None) -> IO[bytes]:
    """With a limit, the caller will read no further than that."""
    if is_address(path):
        return downloaded(path, limit)
    name = path_as_bytes(path)
    _require_regular_file(name)
    return open(os.open(name, _READ_FLAGS), "rb", _BUFFER_BYTES)


def peek(stream: IO[bytes], size: int) -> bytes:
    """The first bytes of a stream that has not been read yet."""
    return cast(io.BufferedReader, stream).peek(size)[:size]


def _open_zstandard(stream: IO[bytes]) -> IO[bytes]:
    import pyarrow as pa

    return io.BufferedReader(pa.CompressedInputStream(stream, "zstd"))


_OPENERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstandard,
    b"\x50\x2a\x4d\x18": _open_zstandard,  # Written in parallel, it starts with a frame to skip.
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
}
_COMPRESSED = tuple(_OPENERS)


def is_compressed(start: bytes) -> bool:
    return start.startswith(_COMPRESSED)


def decompressed(stream: IO[bytes]) -> IO[bytes]:
    """Go by the content: browsers unpack a download and leave `.gz` in its name."""
    start = peek(stream, 8)
    return next(
        (open_(stream) for magic, open_ in _OPENERS.items() if start.startswith(magic)), stream
    )


class Rest(io.BufferedIOBase):
    """What is left of a stream, as a file that starts here and can only be read forward."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._position = 0

    def tell(self) -> int:
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        data = self._stream.read(-1 if size is None else size)
        self._position += len(data)
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        target = offset + (self._position if whence == io.SEEK_CUR else 0)
        while self._position < target and self.read(min(target - self._position, _BUFFER_BYTES)):
            pass
        return self._position


@contextmanager
def random_access(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """Zip and Parquet are read from the end, which a compressed stream can only do slowly."""
    if isinstance(getattr(stream, "raw", None), io.FileIO):
        yield stream
        return
    with tempfile.SpooledTemporaryFile(_SPOOL_BYTES) as copy:
        _copy(stream, copy)
        copy.seek(0)
        yield copy


def _copy(stream: IO[bytes], copy: IO[bytes]) -> None:
    while chunk := stream.read(_SMALL_FILE_BYTES):
        if copy.tell() >= _COPY_LIMIT_GB * 2**30:
            raise RefusalError(
                f"It is larger than the limit of {_COPY_LIMIT_GB} GB for a zip or Parquet file "
                "inside another archive. Unpack the outer one first."
            )
        copy.write(chunk)


def _require_regular_file(name: bytes) -> None:
    if os.path.islink(name) and not os.path.exists(name):
        raise RefusalError("It is a link whose target is missing. Repair or remove the link.")
    mode = os.stat(name).st_mode
    if stat.S_ISDIR(mode):
        raise ReadError(PermissionError("it is a folder that could not be listed"))
    if not stat.S_ISREG(mode):
        raise RefusalError("It is a pipe, socket or device. Save the page as an ordinary file.")
