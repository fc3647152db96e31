"""The pages of a WARC or WET file, numbered from 1. Its other records are passed over."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import IO, BinaryIO, cast

from fastwarc.stream_io import BrotliReader, ChunkedReader
from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from profilehouse.sources.files.damage import DAMAGE
from profilehouse.sources.files.pages import (
    PAGE_LIMIT,
    Member,
    Pending,
    foreign,
    page_of_bytes,
    page_of_file,
    too_large,
    with_origin,
)
from profilehouse.sources.files.streams import Rest

_PAGES = WarcRecordType.response | WarcRecordType.resource | WarcRecordType.conversion
_CHUNK_SIZE = re.compile(rb"[0-9A-Fa-f]{1,8} *(;[^\r\n]*)?\r\n")


def warc_rows(path: str, stream: IO[bytes]) -> Iterator[Pending]:
    paths = (f"{path}#{number}" for number in count(1))
    file = cast(BinaryIO, Rest(stream))  # The library needs `tell`, which Zstandard lacks.
    for record in ArchiveIterator(file, parse_http=False, stream_detect=False, buffer_size=4096):
        block = record.reader.read(PAGE_LIMIT + 1)
        length = len(block) + sum(map(len, iter(partial(record.reader.read, PAGE_LIMIT), b"")))
        # The library takes a cut for the end of the file.
        if record.headers.get("Content-Length") != str(length):
            raise EOFError
        fields = {
            "url": (record.headers.get("WARC-Target-URI") or "").strip("<>"),
            "date": record.headers.get("WARC-Date"),
        }
        # Wget adds its own log as resources, under addresses that start with `metadata:`.
        if record.record_type & _PAGES and not str(fields["url"]).startswith(("dns:", "metadata:")):
            yield partial(_page, next(paths), block, fields, is_http=record.is_http)


def _page(path: str, block: bytes, fields: dict[str, str | None], *, is_http: bool) -> Member:
    if len(block) > PAGE_LIMIT:
        return Member(path, None, too_large())
    return with_origin(_answer(path, block) if is_http else page_of_bytes(path, block), fields)


def _answer(path: str, block: bytes) -> Member:
    """In a record of its own, since a fault in decoding would stop the reader of the file."""
    record = WarcRecord()
    record.set_bytes_content(block)
    record.is_http = True
    try:
        record.parse_http(auto_decode="none")
        if (status := record.http_headers.status_code) != 200:
            return foreign(path, f"The server answered with status {status}, not with a page.")
        coding = (record.http_headers.get("Content-Encoding") or "").strip().lower()
        return page_of_file(path, _unpacked(_unchunked(record.reader.read()), coding))
    except DAMAGE as error:
        return Member(path, None, f"The server's answer is broken ({error}). Crawl it again.")


def _unchunked(body: bytes) -> bytes:
    """Crawlers often store a body that they have decoded under the headers that it came with."""
    return ChunkedReader(io.BytesIO(body)).read() if _CHUNK_SIZE.match(body) else body


def _unpacked(body: bytes, coding: str) -> bytes:
    """Deflate and Brotli. The other codings start with a signature, as any compressed file does."""
    if coding == "br":
        with suppress(OSError):
            return BrotliReader(io.BytesIO(body)).read(PAGE_LIMIT + 1)
    for window in (zlib.MAX_WBITS, -zlib.MAX_WBITS) if coding == "deflate" else ():
        inflater = zlib.decompressobj(window)  # With zlib's wrapper, and raw.
        with suppress(zlib.error):
            text = inflater.decompress(body, PAGE_LIMIT + 1)
            if (inflater.eof and not inflater.unused_data.strip()) or len(text) > PAGE_LIMIT:
                return text
    return body
