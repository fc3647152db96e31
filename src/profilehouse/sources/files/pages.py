"""One member: a page's text, or the reason why these bytes cannot be one."""

import io
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import IO, NamedTuple

from profilehouse.decoding import decode, decode_page
from profilehouse.sources.files import markup
from profilehouse.sources.files.columns import read_origin
from profilehouse.sources.files.streams import decompressed, is_compressed

MEGABYTE = 2**20
PAGE_LIMIT = 5 * MEGABYTE

_SAVE_AGAIN = "Save the page as HTML or as text."
_UNPACK = "Unpack it, or pack it as .zip or .tar.gz."
_SIGNATURES = {
    b"%PDF-": f"It is a PDF, not text. {_SAVE_AGAIN}",
    b"{\\rtf": f"It is rich text (RTF), not plain text. {_SAVE_AGAIN}",
    b"bplist0": f"It is a binary Safari web archive or property list. {_SAVE_AGAIN}",
    b"PK\x03\x04": "It is a binary office document or zip archive. Save a document as plain text "
    "and a table as CSV; give an archive a name that ends in .zip.",
    b"PAR1\x15": "It is a binary Parquet file. Give it a name that ends in .parquet.",
    b"7z\xbc\xaf": f"It is a binary 7z archive. {_UNPACK}",
    b"Rar!\x1a": f"It is a binary RAR archive. {_UNPACK}",
}
_ANY_SIGNATURE = tuple(_SIGNATURES)
# Read as a page, a crawl of one row would load without its address and date.
_CRAWL = re.compile(
    r'(?P<warc>WARC/\d)|(?P<json>\s*\[\s*\{\s*"|\s*\{[^\n]{0,2000}"text":)'
    r'|(?P<csv>(?=[\w" ]*[,;\t])(?:[\w" ]*[,;\t]){0,30}"?[Tt]ext"?[,;\t\r\n])'
)
_UNDRAWN = (
    "It is HTML with hardly any text, so it was saved before its content was drawn, or is no "
    'profile page. Wait until the page shows, and save it as "Webpage, Complete" or as MHTML.'
)
_FEWEST_DRAWN_CHARACTERS = 600
_PADDING = re.compile(r"(?<!\0)\0++(?=[\r\n])")  # Fixed-width exports pad lines with zeros.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_SAMPLE_CHARACTERS = 2048


class Member(NamedTuple):
    """A file, an archive's member or a crawl's row. Exactly one of `text` and `problem` is set."""

    path: str
    text: str | None
    problem: str | None = None
    url: str | None = None
    captured_at: datetime | None = None
    note: str | None = None
    is_transient: bool = False
    is_foreign: bool = False  # It was read without fault, and is something other than a page.
    written_date: str | None = None  # Until `dated` has made `captured_at` of it.


# Work that is put off, so that a reader pays only for the members in its share.
Pending = Callable[[], Member]


def rejection(path: str, problem: str) -> Pending:
    return lambda: Member(path, None, problem)


def foreign(path: str, problem: str) -> Member:
    return Member(path, None, problem, is_foreign=True)


def too_large(limit: int = PAGE_LIMIT) -> str:
    return (
        f"It is larger than the limit of {limit // MEGABYTE} MB. "
        "Save each page as a file of its own, or as a row of a .jsonl file."
    )


def read_page(path: str, stream: IO[bytes]) -> Member:
    """Read no further than the limit, however far the stream would unpack."""
    return page_of_bytes(path, decompressed(stream).read(PAGE_LIMIT + 1))


def page_of_file(path: str, data: bytes) -> Member:
    """The member for a file's content, which may be compressed."""
    if is_compressed(data):
        return read_page(path, io.BufferedReader(io.BytesIO(data)))
    return page_of_bytes(path, data)


def page_of_bytes(path: str, data: bytes) -> Member:
    if markup.is_mhtml(data):
        return _page_of_mhtml(path, data)
    page = text_of_bytes(path, data)
    if page.text is None:
        return page
    if markup.is_html(page.text):
        return _drawn(page, markup.from_html(page.text))
    if crawl := _CRAWL.match(page.text):
        problem = f"It is a crawl, not one page. Give it a name that ends in .{crawl.lastgroup}."
        return Member(path, None, problem)
    if markup.is_markdown(page.text):
        return _drawn(page, markup.from_markdown(page.text))
    return page


def text_of_bytes(
    path: str, data: bytes, limit: int = PAGE_LIMIT, read: Callable[[bytes], str] = decode_page
) -> Member:
    if data.startswith(_ANY_SIGNATURE):
        return foreign(path, other_format(data) or "")
    if len(data) > limit:
        return Member(path, None, too_large(limit))
    text, note = read(data), None
    if problem := _why_not_text(text):
        return foreign(path, problem)
    if "\ufffd" in text:
        note = "Some letters may be wrong, as the encoding is unknown. Save the file as UTF-8."
    if "\0" in text and "\0" in (text := _PADDING.sub("", text)):
        text, note = text.replace("\0", "\ufffd"), "Zero bytes in the text were replaced by \ufffd."
    return Member(path, text, note=note)


def with_origin(page: Member, fields: Mapping[str, object]) -> Member:
    """The page with the address and date that these fields give."""
    url, written_date, note = read_origin(fields)
    return page._replace(
        url=url or page.url,
        written_date=written_date or page.written_date,
        note=" ".join(filter(None, (page.note, note))) or None,
    )


def other_format(start: bytes) -> str | None:
    """Why a file that starts with these bytes is no crawl in text, if it plainly is not."""
    for signature, problem in _SIGNATURES.items():
        if start.startswith(signature):
            return problem
    if markup.is_html(text := decode(start)):
        return "It is HTML, such as an error page, and not a crawl. Download it again."
    return _why_not_text(text) if text.strip() else None


def _page_of_mhtml(path: str, data: bytes) -> Member:
    """Its images may lie beyond the limit, but then a second part must start before it."""
    if len(data) > PAGE_LIMIT and data.count(b"\nContent-Transfer-Encoding:") < 2:
        return Member(path, None, too_large())
    return _drawn(Member(path, ""), markup.from_mhtml(data))


def _drawn(page: Member, rendered: markup.Rendered) -> Member:
    if len(rendered.text) < _FEWEST_DRAWN_CHARACTERS and "Statistics" not in rendered.text:
        return foreign(page.path, _UNDRAWN)
    return with_origin(page._replace(text=rendered.text), rendered.fields)


def _why_not_text(text: str) -> str | None:
    if not text or text.isspace():
        return "It is empty. Save it again, or remove it."
    if ("\0" in text or _CONTROL.search(text, 0, 128)) and _is_binary(text):
        return "It is binary, or UTF-16 without its byte order mark. Save it as text, in UTF-8."
    return None


def _is_binary(text: str) -> bool:
    """One random byte in ten is a control character; text has a stray one at most."""
    sample = text[:_SAMPLE_CHARACTERS]
    return len(_CONTROL.findall(sample)) * 50 > len(sample) or text.count("\0") * 50 > len(text)
