"""Recover the whole entries of a zip archive that has lost its directory, which comes last."""

import os
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipExtFile, ZipInfo

_HEADER = struct.Struct("<4s2xHH4xIIIHH")
HEADER_MAGIC = b"PK\x03\x04"
_DESCRIPTOR_MAGIC = b"PK\x07\x08"
_SIZES_FOLLOW_FLAG = 0x8
_ZIP64_SIZE = 0xFFFFFFFF
_ZIP64_FIELD = b"\x01\x00\x10\x00"
_CHUNK_BYTES = 2**14


def entries_before_the_cut(file: IO[bytes]) -> Iterator[tuple[ZipInfo, Callable[[], IO[bytes]]]]:
    """Walk the headers that stand before each entry. Checksums are still compared on reading."""
    length = file.seek(0, os.SEEK_END)
    file.seek(0)
    while info := _read_header(file):
        start = file.tell()
        if info.flag_bits & _SIZES_FOLLOW_FLAG:
            end = _measure(file, info)
        else:
            end = start + info.compress_size
        if end is None or end > length:
            return
        yield info, partial(_open_at, file, start, info)
        file.seek(end)


def _read_header(file: IO[bytes]) -> ZipInfo | None:
    header = file.read(_HEADER.size)
    if len(header) < _HEADER.size or not header.startswith(HEADER_MAGIC):
        return None
    _, flags, method, checksum, packed, size, name_length, extra_length = _HEADER.unpack(header)
    name, extra = file.read(name_length), file.read(extra_length)
    if len(name) + len(extra) < name_length + extra_length:
        return None
    if packed == _ZIP64_SIZE and len(sizes := extra.partition(_ZIP64_FIELD)[2]) >= 16:
        size, packed = struct.unpack_from("<QQ", sizes)
    info = ZipInfo(name.decode("cp437"))
    # Without the flag for UTF-8 names, the name is later read as UTF-8 wherever it can be.
    info.flag_bits, info.compress_type, info.CRC = flags & 0xFF, method, checksum
    info.compress_size, info.file_size = packed, size
    return info


def _measure(file: IO[bytes], info: ZipInfo) -> int | None:
    """Fill in the sizes of an entry that was streamed, and return where the next one starts."""
    start, inflater, info.file_size = file.tell(), zlib.decompressobj(-zlib.MAX_WBITS), 0
    while info.compress_type == ZIP_DEFLATED and (chunk := file.read(_CHUNK_BYTES)):
        info.file_size += len(inflater.decompress(chunk))
        if inflater.eof:
            end = file.seek(-len(inflater.unused_data), os.SEEK_CUR)
            info.compress_size = end - start
            return _read_descriptor(file, info)
    return None


def _read_descriptor(file: IO[bytes], info: ZipInfo) -> int | None:
    """Its marker is optional and its sizes have 4 or 8 bytes, so look for the next header."""
    start = file.tell()
    following = file.read(28)
    checksum = following.removeprefix(_DESCRIPTOR_MAGIC)[:4]
    if len(checksum) < 4:
        return None
    info.CRC = int.from_bytes(checksum, "little")
    return start + max(following.find(HEADER_MAGIC), 0)


def _open_at(file: IO[bytes], start: int, info: ZipInfo) -> IO[bytes]:
    file.seek(start)
    return cast(IO[bytes], ZipExtFile(file, "r", info))
