"""Every format of crawl gives the same pages, and fails in the same way."""

import bz2
import gzip
import json
import lzma
import random
import subprocess
import sys
import zlib
from datetime import datetime
from itertools import chain, zip_longest

import brotli
import pyarrow as pa
import pytest
from containers import (
    csv_of,
    html_of,
    json_lines_of,
    members_of,
    parquet_of,
    rows_of,
    tar_of,
    warc_record,
    zip_of,
)
from pages import page

from profilehouse.sources.files.members import read_members
from profilehouse.sources.files.pages import MEGABYTE

DAY = datetime(2024, 3, 15)
ROWS = [
    {"url": f"https://pages.example/{n}", "text": page(name, summary=said), "date": "2024-03-15"}
    for n, (name, said) in enumerate([("Zoë Ash", 'Said "hi", <b>; C:\\new'), ("Bo Linden", "Ok.")])
]


def answer(html):
    body = gzip.compress(html.encode(), mtime=0)
    head = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n"
    return head + b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)


def warc_of(rows):
    return warc_record("warcinfo", b"software: ours") + b"".join(
        warc_record("request", b"GET / HTTP/1.1\r\n\r\n", row["url"])
        + warc_record("response", answer(html_of(row["text"])), f"<{row['url']}>")
        for row in rows
    )


def nested(rows):
    return [{"text": r["text"], "metadata": {"url": r["url"], "date": r["date"]}} for r in rows]


def escaped_tsv(rows):
    lines = ["\t".join(json.dumps(c, ensure_ascii=False)[1:-1] for c in r.values()) for r in rows]
    return "\n".join(["url\ttext\tdate", *lines]).replace('\\"', '"').encode()


WRITERS = {
    "c.jl": json_lines_of,
    "part-00000.json": json_lines_of,
    "array.json": lambda rows: json.dumps(rows).encode(),
    "indented.json": lambda rows: json.dumps(rows, indent=2).encode("utf-16"),
    "jq.json": lambda rows: "\n".join(json.dumps(row, indent=2) for row in rows).encode(),
    "nested.jsonl": lambda rows: json_lines_of(nested(rows)),
    "nested.parquet": lambda rows: parquet_of(pa.Table.from_pylist(nested(rows))),
    "c.csv": csv_of,
    "excel.csv": lambda rows: b"sep=;\r\n" + csv_of(rows, delimiter=";").decode().encode("cp1252"),
    "c.tsv": lambda rows: csv_of(rows, delimiter="\t").decode().encode("utf-16"),
    "escaped.tsv": escaped_tsv,
    "c.wet": lambda rows: b"".join(
        warc_record("conversion", row["text"].encode(), row["url"]) for row in rows
    ),
    "c.warc": warc_of,
}
COMPRESSORS = {
    "": bytes,
    ".gz": lambda data: gzip.compress(data, mtime=0),
    ".zst": lambda data: pa.compress(data, "zstd", asbytes=True),
    ".xz": lambda data: lzma.compress(data, preset=0),
    ".bz2": lambda data: bz2.compress(data, 1),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_the_rows_of_the_plain_text_with_its_url_and_date(tmp_path, name):
    for rows in (ROWS, ROWS[:1]):
        expected = [(rows_of(row["text"]), row["url"], DAY, None) for row in rows]
        for suffix, compress in COMPRESSORS.items():
            data = compress(WRITERS[name](rows))
            members = members_of(tmp_path, name + suffix, data)
            assert [(rows_of(m.text), m.url, m.captured_at, m.note) for m in members] == expected
            for outer, pack in (("a.zip", zip_of), ("a.tar", tar_of)):
                inside = members_of(tmp_path, outer, pack([(name + suffix, data)]))
                assert [m[1:] for m in inside] == [m[1:] for m in members]


@pytest.mark.parametrize("is_chunked", [True, False])
@pytest.mark.parametrize(
    ("coding", "pack"),
    [
        *((coding, bytes) for coding in ("gzip", "deflate", "br", "zstd", "identity")),
        ("gzip", gzip.compress),
        ("deflate", zlib.compress),
        ("Deflate", lambda data: zlib.compress(data, wbits=-15)),
        ("br", brotli.compress),
        ("zstd", COMPRESSORS[".zst"]),
    ],
)
def test_an_answer_is_read_whether_or_not_it_was_decoded(tmp_path, coding, pack, is_chunked):
    head = f"HTTP/1.1 200 OK\r\nContent-Encoding: {coding}\r\nTransfer-Encoding: chunked\r\n\r\n"
    body = pack(html_of(ROWS[0]["text"]).encode())
    if is_chunked:
        body = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in (body[:99], body[99:], b""))
    (member,) = members_of(tmp_path, "c.warc", warc_record("response", head.encode() + body))
    assert rows_of(member.text) == rows_of(ROWS[0]["text"])


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_page_and_a_tar_may_be_compressed_in_any_way(tmp_path, suffix):
    for name, data in (("a.txt", b"one"), ("a.tar", tar_of([("a", b"one")]))):
        (member,) = members_of(tmp_path, name + suffix, COMPRESSORS[suffix](data))
        assert member.text == "one"


@pytest.mark.parametrize("name", ["c.jl", "array.json", "c.csv", "c.wet"])
def test_a_crawl_under_a_page_s_name_is_not_taken_for_a_page(tmp_path, name):
    (member,) = members_of(tmp_path, "a.txt", WRITERS[name](ROWS[:1]))
    assert "Give it a name that ends in" in member.problem


def test_an_array_larger_than_one_piece_gives_every_row(tmp_path):
    texts = [f"{number} é" * 40_000 for number in range(20)]
    data = json.dumps([{"text": text} for text in texts], ensure_ascii=False).encode()
    assert [member.text for member in members_of(tmp_path, "c.json", data)] == texts


def test_a_bad_record_or_row_costs_only_itself(tmp_path):
    blocks = [
        answer("x").replace(b"\x1f\x8b\x08", b"\x1f\x8b?"),
        b"HTTP/1.1 404 Not Found\r\n\r\nGone",
    ]
    warc = b"".join(warc_record("response", block) for block in blocks) + warc_of(ROWS[:1])
    table = b'text,url\n"a"b,c\na,b,c\n"one\ntwo",https://pages.example\n'
    for name, data, causes in (
        ("c.warc", warc, ["broken", "404"]),
        ("c.csv", table, ["not valid CSV", "more cells"]),
    ):
        *bad, good = members_of(tmp_path, name, data)
        assert all(cause in member.problem for cause, member in zip(causes, bad, strict=True))
        assert (good.path, bool(good.text)) == (f"{name}#3", True)


@pytest.mark.parametrize("name", ["c.jl", "array.json", "jq.json", "c.csv", "c.wet", "c.warc"])
@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_damage_is_reported_and_shares_add_up_to_one_reader(tmp_path, name, suffix):
    rng, file = random.Random(0), tmp_path / (name + suffix)
    whole = COMPRESSORS[suffix](WRITERS[name](ROWS))
    texts = [member.text for member in members_of(tmp_path, file.name, whole)]
    for place in rng.sample(range(len(whole)), 12):
        for data in (whole[:place] + rng.randbytes(1) + whole[place + 1 :], whole[:place]):
            file.write_bytes(data)
            members = list(read_members(str(file)))
            shares = [read_members(str(file), share, 2) for share in range(2)]
            assert list(filter(None, chain(*zip_longest(*shares)))) == members
            assert len({member.path for member in members}) == len(members) > 0
            assert all((member.text is None) != (member.problem is None) for member in members)
            assert not any(member.is_transient for member in members)
        loaded = [member.text for member in members if member.text]
        assert loaded == texts[: len(loaded)]
        # Only a plain file that is cut right after a row can pass for whole.
        assert members[-1].problem or (not suffix and len(loaded) >= 1)


_HTTP = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n"
_WET = warc_record("conversion", b"").replace(b": 0\r\n\r\n\r\n", b": 1073741824\r\n")
_STARTS = {
    "a.html": b"<html>",
    "a.mhtml": b"From: <a>\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\n\r\n",
    "a.json": b'[{"text": "',
    "a.jl": b'{"text": "',
    "a.csv": b'text\n"',
    "header.warc": b"WARC/1.0\r\nWARC-Type: ",
    "a.wet": _WET,
}
_MEASURE = """
import resource, sys
from profilehouse.sources.files.members import read_members
for path in sys.argv[1:]:
    assert all(member.problem for member in read_members(path)), path
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak // (2**20 if sys.platform == "darwin" else 2**10))
"""


@pytest.mark.slow
def test_a_gigabyte_in_any_format_is_refused_in_little_memory(tmp_path):
    for name, start in _STARTS.items():
        for suffix in [".zst"] if name != "a.csv" else [".gz", ".zst", ".xz", ".bz2"]:
            compress = COMPRESSORS[suffix]
            bomb = compress(start) + compress(b"x" * 8 * MEGABYTE) * 128
            (tmp_path / (name + suffix)).write_bytes(bomb)
    bomb = gzip.compress(b"x" * 400 * MEGABYTE)
    (tmp_path / "answer.warc").write_bytes(warc_record("response", _HTTP + bomb))
    # The shell's child starts afresh, and does not inherit this process's peak.
    command = ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-c", _MEASURE]
    assert int(subprocess.check_output([*command, *tmp_path.iterdir()])) < 500
