"""The rows of a JSON Lines file, numbered by line."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from profilehouse.sources.decoding import decode, wide_encoding
from profilehouse.sources.pages import MEGABYTE, Member, Pending, other_format, rejection
from profilehouse.sources.rows import page_of_row
from profilehouse.sources.streams import peek

# JSON may spend six characters on one, so this leaves room for any page within its own limit.
LINE_LIMIT = 32 * MEGABYTE
_LONGEST_SKIP = 256 * MEGABYTE
_ONE_PER_LINE = "Write one JSON object on each line."
_WHOLE_DOCUMENT = re.compile(r'\ufeff?\s*(\[\s*\{|\{[ \t]*[\r\n]\s*")')
# Line breaks cannot be inside a row, but tabs and other control characters often are.
_JSON = json.JSONDecoder(strict=False)


def json_rows(path: str, stream: IO[bytes]) -> Iterator[Pending]:
    start = peek(stream, 512)
    if problem := other_format(start) or _other_json(start):
        yield rejection(path, problem)
        return
    # Latin-1 keeps each byte as it is, so that each line can be decoded on its own merits.
    encoding = wide_encoding(start) or "latin-1"
    lines = io.TextIOWrapper(stream, encoding, errors="replace")
    for number, line in enumerate(iter(partial(lines.readline, LINE_LIMIT), ""), 1):
        if len(line) == LINE_LIMIT and not line.endswith("\n"):
            problem = f"The line is larger than the limit of {LINE_LIMIT // MEGABYTE} MB."
            yield rejection(f"{path}#{number}", f"{problem} {_ONE_PER_LINE}")
            if not _skip_line(lines):
                problem = f"Line {number} is so long that the rest was not read. {_ONE_PER_LINE}"
                yield rejection(path, problem)
                return
        elif line.removeprefix("\xef\xbb\xbf").strip("\ufeff \t\n\0\x1a"):
            yield partial(_page_of_line, f"{path}#{number}", line, encoding)


def _other_json(start: bytes) -> str | None:
    if _WHOLE_DOCUMENT.match(decode(start).text):
        return f"It is a JSON array or indented JSON, not JSON Lines. {_ONE_PER_LINE}"
    return None


def _skip_line(lines: IO[str]) -> bool:
    for _ in range((_LONGEST_SKIP - LINE_LIMIT) // MEGABYTE):
        piece = lines.readline(MEGABYTE)
        if not piece or piece.endswith("\n"):
            return True
    return False


def _page_of_line(path: str, line: str, encoding: str) -> Member:
    note = None
    if encoding == "latin-1" and not line.isascii():
        line, note = decode(line.encode(encoding))
    try:
        row = _JSON.decode(line.strip("\ufeff\n\0\x1a"))
    except (ValueError, RecursionError) as error:
        cause = _describe(error)
        return Member(path, None, f"The row is not valid JSON ({cause}). {_ONE_PER_LINE}")
    if not isinstance(row, dict):
        return Member(path, None, f"The row is not a JSON object. {_ONE_PER_LINE}")
    return page_of_row(path, row, note)


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply, or a number is too long"
