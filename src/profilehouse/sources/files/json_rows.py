"""The rows of JSON Lines, numbered by line, and of a JSON array, numbered from 1."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from profilehouse.decoding import decode, encoding_of
from profilehouse.sources.files.columns import find_columns
from profilehouse.sources.files.pages import MEGABYTE, Member, Pending, rejection, text_of_bytes
from profilehouse.sources.files.rows import ROW_LIMIT, ROW_TOO_LARGE, Lines, page_of_row
from profilehouse.sources.files.streams import RefusalError, peek

GIT_PROFILE_LIMIT = 64 * MEGABYTE

_GIT_FORMAT = "profilehouse-git-profile"
_LONGEST_LINE = 256 * MEGABYTE
_ROWS_TO_JUDGE = 1000
_ONE_PER_LINE = "Write one JSON object on each line."
_WHOLE_DOCUMENT = re.compile(r'\s*(\[\s*[{\]]|\{[ \t]*[\r\n]\s*")')
_BETWEEN_ROWS = re.compile(r"[\s,\0\x1a\ufeff]*")
# Blank lines, comments, and the fence around rows that were copied from a document.
_NOT_A_ROW = re.compile(r"[\ufeff \t\0\x1a]*+(?:$|#|//|```)")
_TRAILING_COMMA = re.compile(r"(?:, *)?\} *,?$")
# Line breaks cannot be inside a row, but tabs and other control characters often are.
_JSON = json.JSONDecoder(strict=False)


def json_rows(path: str, stream: IO[bytes], *, may_be_git_profile: bool) -> Iterator[Pending]:
    start = decode(peek(stream, 512))
    if may_be_git_profile and _GIT_FORMAT in start and start.lstrip().startswith("{"):
        yield partial(text_of_bytes, path, stream.read(GIT_PROFILE_LIMIT + 1), GIT_PROFILE_LIMIT)
    elif _WHOLE_DOCUMENT.match(start):
        rows = (partial(_parsed, row) for row in _documents(stream))
        yield from _crawl(path, enumerate(rows, 1))
    else:
        yield from _crawl(path, _lines(stream))


class _BadRowError(Exception):
    pass


Row = Callable[[], dict[str, object]]  # Parses it, or raises _BadRowError.


def _crawl(path: str, rows: Iterator[tuple[int, Row]]) -> Iterator[Pending]:
    """A file that starts with a thousand rows without a page's column is refused once."""
    before: list[Member] = []
    for number, row in rows:
        member = _page(f"{path}#{number}", row)
        if member.text is not None or _has_text_column(row):
            yield from (partial(Member._make, each) for each in (*before, member))
            yield from (partial(_page, f"{path}#{number}", row) for number, row in rows)
            return
        before.append(member)
        if len(before) == _ROWS_TO_JUDGE:
            break
    if before:
        scope = (
            f"its first {len(before):,} rows hold" if len(before) == _ROWS_TO_JUDGE else "it holds"
        )
        problem = f"It is no crawl and no git profile, as {scope} no page. {before[0].problem}"
        yield rejection(path, problem)


def _has_text_column(row: Row) -> bool:
    try:
        return bool(find_columns(tuple(row())).text)
    except _BadRowError:
        return False


def _page(path: str, row: Row) -> Member:
    try:
        fields = row()
    except _BadRowError as error:
        return Member(path, None, f"The row {error}. {_ONE_PER_LINE}")
    if fields.get("format") == _GIT_FORMAT:
        return Member(path, json.dumps(fields))
    return page_of_row(path, fields)


def _lines(stream: IO[bytes]) -> Iterator[tuple[int, Row]]:
    lines = Lines(stream)
    for number, line in enumerate(lines, 1):
        if not _NOT_A_ROW.match(text := lines.decoded(line) if len(line) < ROW_LIMIT else line):
            yield number, partial(_parse_line, text)
        length = 0
        while len(line) == ROW_LIMIT and not line.endswith("\n"):
            if (length := length + ROW_LIMIT) >= _LONGEST_LINE:
                problem = f"Line {number} is so long that the rest was not read. {_ONE_PER_LINE}"
                raise RefusalError(problem)
            line = next(lines, "")


def _parse_line(line: str) -> dict[str, object]:
    if len(line) == ROW_LIMIT:
        raise _BadRowError(ROW_TOO_LARGE)
    line = line.strip("\ufeff \n\0\x1a")
    try:
        return _parsed(_JSON.decode(line[:-8] + _TRAILING_COMMA.sub("}", line[-8:])))
    except (ValueError, RecursionError) as error:
        raise _BadRowError(f"is not valid JSON ({_describe(error)})") from None


def _parsed(row: object) -> dict[str, object]:
    if not isinstance(row, dict):
        raise _BadRowError("is not a JSON object")
    return row


def _documents(stream: IO[bytes]) -> Iterator[object]:
    """The items of an array, or indented objects one after another, without holding them all."""
    pieces, text, position, is_open = _pieces(stream), "", 0, False
    while True:
        position = _BETWEEN_ROWS.match(text, position).end()  # type: ignore[union-attr]
        if text.startswith("]" if is_open else "[", position):
            position, is_open = position + 1, not is_open
            continue
        try:
            row, position = _JSON.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            if len(text) - position > ROW_LIMIT:
                raise ValueError(f"a row is not valid JSON, or {ROW_TOO_LARGE}") from None
            if (piece := next(pieces, None)) is not None:
                text, position = text[position:] + piece, 0
            elif is_open or position < len(text):
                raise ValueError(getattr(error, "msg", "").removesuffix(" at")) from None
            else:
                return
        else:
            yield row


def _pieces(stream: IO[bytes]) -> Iterator[str]:
    data = stream.read(2 * MEGABYTE)
    decoder = codecs.getincrementaldecoder(encoding_of(data))("replace")
    while data:
        yield decoder.decode(data)
        data = stream.read(2 * MEGABYTE)


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply, or a number is too long"
