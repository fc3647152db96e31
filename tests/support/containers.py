"""Archives and crawls, built in memory."""

import csv
import html
import io
import json
import tarfile
import warnings
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq

from profilehouse.sources.files.members import read_members
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.pages.parse import parse_page
from profilehouse.transforms.skills.vocabulary import load_vocabulary


class _Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def zip_of(entries, method=zipfile.ZIP_DEFLATED, streamed=False):
    """A streamed archive has each entry's sizes after its data."""
    buffer = _Unseekable() if streamed else io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in entries:
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def tar_of(entries):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in entries:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def json_lines_of(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def parquet_of(columns, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer, **options)
    return buffer.getvalue()


def members_of(folder, name, data):
    """Write a file and read it back, with paths relative to the folder."""
    (folder / name).write_bytes(data)
    return [
        member._replace(path=member.path.removeprefix(f"{folder}/"))
        for member in read_members(str(folder / name))
    ]


def csv_of(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def warc_record(kind, block, url="", date="2024-03-15T00:00:00Z"):
    media = "application/http; msgtype=response" if kind == "response" else "text/plain"
    head = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: {date}\r\n"
        f"Content-Type: {media}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


def html_of(text):
    lines = "".join(f"<div>{html.escape(line)}</div>\n" for line in text.splitlines())
    return f"<!DOCTYPE html><title>Profile</title><script>let a = '<p>9</p>'</script>{lines}"


def rows_of(text):
    """What the parser makes of a page, which is the same for any way of saving it."""
    page = parse_page(normalize(text).text, load_vocabulary())
    lists = [own for card in (page, *page.cards) for own in (card.languages, card.skills)]
    return (
        *(page.name, page.summary, page.figures, page.months, page.scores, page.members),
        *(page.cut, page.opening, page.issues, [own and own.items for own in lists]),
        [(card.repo, card.first_month, card.last_month) for card in page.cards],
    )
