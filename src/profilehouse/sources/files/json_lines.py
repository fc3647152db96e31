"""The rows of a JSON Lines file, numbered by line."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from profilehouse.decoding import decode, encoding_of
from profilehouse.sources.files.pages import MEGABYTE, Member, Pending, other_format, rejection
from profilehouse.sources.files.rows import page_of_row
from profilehouse.sources.files.streams import peek

# JSON may spend six characters on one, so this leaves room for any page within its own limit.
LINE_LIMIT = 32 * MEGABYTE
_LONGEST_SKIP = 256 * MEGABYTE
_ONE_PER_LINE = "Write one JSON object on each line."
_WHOLE_DOCUMENT = re.compile(r'\s*(\[\s*\{|\{[ \t]*[\r\n]\s*")')
_STARTS_A_ROW = re.compile(r'^ *\{ *"', re.MULTILINE)
# Blank lines, comments, and the fence around rows that were copied from a document.
_NOT_A_ROW = re.compile(r"(?:\xef\xbb\xbf)?[\ufeff \t\0\x1a]*+(?:$|#|//|```)")
_TRAILING_COMMA = re.compile(r"(?:, *)?\} *,?$")
# Line breaks cannot be inside a row, but tabs and other control characters often are.
_JSON = json.JSONDecoder(strict=False)


def json_rows(path: str, stream: IO[bytes]) -> Iterator[Pending]:
    start = peek(stream, 512)
    if problem := _why_not_json_lines(start):
        yield rejection(path, problem)
        return
    # Latin-1 keeps each byte as it is, so that each line can be decoded on its own merits.
    encoding = encoding_of(start) if b"\0" in start[:4] else "latin-1"
    lines = io.TextIOWrapper(stream, encoding, errors="replace")
    for number, line in enumerate(iter(partial(lines.readline, LINE_LIMIT), ""), 1):
        if len(line) == LINE_LIMIT and not line.endswith("\n"):
            problem = f"The line is larger than the limit of {LINE_LIMIT // MEGABYTE} MB."
            yield rejection(f"{path}#{number}", f"{problem} {_ONE_PER_LINE}")
            if not _skip_line(lines):
                problem = f"Line {number} is so long that the rest was not read. {_ONE_PER_LINE}"
                yield rejection(path, problem)
                return
        elif not _NOT_A_ROW.match(line):
            yield partial(_page_of_line, f"{path}#{number}", line, encoding)


def _why_not_json_lines(start: bytes) -> str | None:
    text = decode(start)
    if _WHOLE_DOCUMENT.match(text):
        return f"It is a JSON array or indented JSON, not JSON Lines. {_ONE_PER_LINE}"
    return None if _STARTS_A_ROW.search(text) else other_format(start)


def _skip_line(lines: IO[str]) -> bool:
    for _ in range((_LONGEST_SKIP - LINE_LIMIT) // MEGABYTE):
        piece = lines.readline(MEGABYTE)
        if not piece or piece.endswith("\n"):
            return True
    return False


def _page_of_line(path: str, line: str, encoding: str) -> Member:
    if encoding == "latin-1" and not line.isascii():
        line = decode(line.encode(encoding))
    try:
        row = _parse(line.strip("\ufeff \n\0\x1a"))
    except (ValueError, RecursionError) as error:
        cause = _describe(error)
        return Member(path, None, f"The row is not valid JSON ({cause}). {_ONE_PER_LINE}")
    if not isinstance(row, dict):
        return Member(path, None, f"The row is not a JSON object. {_ONE_PER_LINE}")
    return page_of_row(path, row)


def _parse(line: str) -> object:
    try:
        return _JSON.decode(line)
    except json.JSONDecodeError:
        return _JSON.decode(line[:-8] + _TRAILING_COMMA.sub("}", line[-8:]))


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply, or a number is too long"
