"""One member: a page's text, or the reason why these bytes cannot be one."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from typing import IO, NamedTuple

from profilehouse.decoding import decode
from profilehouse.sources.files.streams import GZIP_MAGIC, unzipped

MEGABYTE = 2**20
PAGE_LIMIT = 5 * MEGABYTE
JSON_LIMIT = 64 * MEGABYTE

_SAVE_AS_TEXT = "Save the page's text as a .txt file."
_UNPACK = "Unpack it, or pack it as .zip or .tar.gz."
_SIGNATURES = {
    b"%PDF-": f"It is a PDF, not text. {_SAVE_AS_TEXT}",
    b"{\\rtf": f"It is rich text (RTF), not plain text. {_SAVE_AS_TEXT}",
    b"PK\x03\x04": "It is a binary office document or zip archive. Save a document as plain text; "
    "give an archive a name that ends in .zip.",
    b"PAR1\x15": "It is a binary Parquet file. Give it a name that ends in .parquet.",
    b"7z\xbc\xaf": f"It is a binary 7z archive. {_UNPACK}",
    b"Rar!\x1a": f"It is a binary RAR archive. {_UNPACK}",
    b"\xfd7zXZ": f"It is a binary xz archive. {_UNPACK}",
    b"BZh91AY": f"It is a binary bzip2 archive. {_UNPACK}",
    b"\x28\xb5\x2f\xfd": f"It is a binary Zstandard archive. {_UNPACK}",
}
_ANY_SIGNATURE = tuple(_SIGNATURES)
# A person's name may hold `<b>`, so only the tags that start a document count.
_HTML = re.compile(
    r"\s*+(?:<(?:!doctype\s+html|!--|\?xml|(?:html|head|body|meta|div|main|section|script)[\s>])"
    r"|From: <Saved by )",
    re.IGNORECASE,
)
_JSON_OBJECT = re.compile(r"\s*+\{")
_PADDING = re.compile(r"(?<!\0)\0++(?=[\r\n])")  # Fixed-width exports pad lines with zeros.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# Western words have an accent here and there. Other scripts, misread, have nothing else.
_FOREIGN_WORD = re.compile("[À-ÿ]{4}")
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


# Work that is put off, so that a reader pays only for the members in its share.
Pending = Callable[[], Member]


def rejection(path: str, problem: str) -> Pending:
    return lambda: Member(path, None, problem)


def size_limit(name: str) -> int:
    return JSON_LIMIT if name.lower().endswith((".json", ".json.gz")) else PAGE_LIMIT


def too_large(limit: int) -> str:
    return (
        f"It is larger than the limit of {limit // MEGABYTE} MB. "
        "Save each page as a file of its own, or as a row of a .jsonl file."
    )


def read_page(path: str, stream: IO[bytes], limit: int) -> Member:
    """Read no further than the limit, however far the stream would unpack."""
    return page_of_bytes(path, unzipped(stream).read(limit + 1), limit)


def page_of_file(path: str, data: bytes, limit: int) -> Member:
    """The member for a file's whole content, which may be compressed."""
    if data.startswith(GZIP_MAGIC):
        return read_page(path, io.BufferedReader(io.BytesIO(data)), limit)
    return page_of_bytes(path, data, limit)


def page_of_bytes(path: str, data: bytes, limit: int = PAGE_LIMIT) -> Member:
    if data.startswith(_ANY_SIGNATURE):
        return Member(path, None, other_format(data))
    if len(data) > limit:
        return Member(path, None, too_large(limit))
    text, note = decode(data), None
    if problem := _why_not_text(text):
        return Member(path, None, problem)
    if limit == JSON_LIMIT and not _JSON_OBJECT.match(text):
        problem = "It is not one JSON object. Save a crawl as .jsonl, with one object on each line."
        return Member(path, None, problem)
    if "\ufffd" in text or (_is_legacy(text, data) and _FOREIGN_WORD.search(text)):
        note = "Some letters may be wrong, as the encoding is unknown. Save the file as UTF-8."
    if "\0" in text and "\0" in (text := _PADDING.sub("", text)):
        text, note = text.replace("\0", "\ufffd"), "Zero bytes in the text were replaced by \ufffd."
    return Member(path, text, None, None, None, note)


def other_format(start: bytes) -> str | None:
    """Why a file that starts with these bytes is not text, if it is not."""
    for signature, problem in _SIGNATURES.items():
        if start.startswith(signature):
            return problem
    text = decode(start)
    return _why_not_text(text) if text.strip() else None


def _why_not_text(text: str) -> str | None:
    if not text or text.isspace():
        return "It is empty. Save the page again, or remove it."
    if _HTML.match(text):
        return f"It is HTML, not text. {_SAVE_AS_TEXT}"
    if ("\0" in text or _CONTROL.search(text, 0, 256)) and _is_binary(text):
        return f"It is binary, not text. {_SAVE_AS_TEXT}"
    return None


def _is_legacy(text: str, data: bytes) -> bool:
    return len(text) == len(data) and not text.isascii()


def _is_binary(text: str) -> bool:
    """One random byte in ten is a control character; text has a stray one at most."""
    sample = text[:_SAMPLE_CHARACTERS]
    return len(_CONTROL.findall(sample)) * 50 > len(sample) or text.count("\0") * 50 > len(text)
