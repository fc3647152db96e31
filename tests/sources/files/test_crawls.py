import gzip
from datetime import UTC, date, datetime

import pyarrow as pa
import pytest
from containers import json_lines_of, members_of, parquet_of
from pages import page

from profilehouse.sources.files.members import Member
from profilehouse.sources.files.pages import MEGABYTE, PAGE_LIMIT
from profilehouse.sources.files.rows import ROW_LIMIT

TEXT, URL, DAY = "Zoë\n2 Commits • 1\u2028", "https://pages.example/zoe", datetime(2024, 3, 15)
PAGE = page("Zoë Berg")
ROWS = json_lines_of([{"text": PAGE}, {"text": "Bo"}]).decode()


@pytest.mark.parametrize(
    "names",
    [("text", "url", "date"), ("TEXT", " URL", "Captured At"), ("Text", "uri", "crawlDate")],
)
def test_columns_are_found_however_they_are_spelled(tmp_path, names):
    row = dict(zip(names, [TEXT, URL, "2024-03-15"], strict=True)) | {"id": 1}
    table = parquet_of({name: [value] for name, value in row.items()})
    for name, data in [("c.jsonl", json_lines_of([row])), ("c.parquet", table)]:
        assert members_of(tmp_path, name, data) == [Member(f"{name}#1", TEXT, None, URL, DAY)]


@pytest.mark.parametrize(
    "data",
    [
        ROWS.encode("utf-8-sig"),
        ROWS.encode("utf-16"),
        ROWS.encode("utf-16-be"),
        ROWS.encode("cp1252"),
        ROWS.replace("\n", "\r\n").encode(),
        ROWS.replace("\n", "\r").encode(),
        ROWS.replace("\n", "\n\ufeff").encode(),
        ROWS.replace("}", "},").encode(),
        ROWS.replace("}", ", }").encode(),
        ROWS.strip().encode(),
        f"```jsonl\n# saved by hand\n \n{ROWS}```\n".encode(),
        gzip.compress(ROWS.encode()),
    ],
    ids=range(12),
)
def test_json_lines_give_the_same_rows_however_they_were_saved(tmp_path, data):
    members = members_of(tmp_path, "c.jsonl", data)
    assert [(member.text, member.note) for member in members] == [(PAGE, None), ("Bo", None)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut sho', "not valid JSON"),
        ('{"text": "a"}{"text": "b"}', "not valid JSON"),
        ("\x01\x02\x03", "not valid JSON"),
        ('{"text": ' + "[" * 100_000, "nested too deeply"),
        ('"text"', "not a JSON object"),
        ('{"body": "a"}', "no `text` column (its columns: 'body')"),
        ('{"text": null}', "empty"),
        ('{"text": 7}', "not a string"),
        ('{"text": "<html>"}', "HTML"),
        ('{"text": "' + "x" * (PAGE_LIMIT + 1) + '"}', "5 MB"),
        ('{"text": "' + "x" * ROW_LIMIT + '"}', "32 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_row_costs_only_itself_and_is_named_by_its_line(tmp_path, line, cause):
    data = f'{{"text": "one"}}\n\n{line}\n{{"text": "two"}}'.encode()
    first, bad, last = members_of(tmp_path, "c.jsonl", data)
    assert (first.text, bad.path, last.path, last.text) == ("one", "c.jsonl#3", "c.jsonl#4", "two")
    assert cause in bad.problem


def test_endless_line_is_given_up(tmp_path):
    bomb = gzip.compress(b"x" * 8 * MEGABYTE) * 1000
    _, row, file = members_of(tmp_path, "c.jsonl.gz", gzip.compress(b'{"text": "a"}\n') + bomb)
    assert "32 MB" in row.problem
    assert "the rest was not read" in file.problem


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("c.jsonl", b"12:00 started\n" * 5000, "no crawl"),
        ("c.json", b'{"level": "info"}\n' * 5000, "its columns: 'level'"),
        ("c.json", b'{\n  "name": "a"\n}', "its columns: 'name'"),
        ("c.json", b"[]", "empty"),
        ("c.csv", b"day;sales\n" + b"1;2\n" * 5000, "no `text` column"),
        ("c.warc", b"12:00 started\n" * 5000, "broken WARC"),
        ("c.jsonl", b"<!doctype html>\n<p>\nNot found", "HTML"),
        ("c.jsonl", b"\n\n", "empty"),
        ("c.parquet", b"not parquet at all", "broken Parquet"),
        ("c.parquet", parquet_of({"body": ["a", "b"]}), "no `text` column"),
        ("c.parquet", parquet_of({"text": pa.array([], pa.string())}), "empty"),
    ],
    ids=range(11),
)
def test_file_that_holds_no_rows_is_rejected_once(tmp_path, name, data, cause):
    (member,) = members_of(tmp_path, name, data)
    assert member.path == name
    assert cause in member.problem


def test_doubtful_fields_are_left_empty_and_the_page_still_loads(tmp_path):
    data = rb'{"text": "Ana \ud83d", "url": "N/A", "date": "01/02/2024"}'
    (member,) = members_of(tmp_path, "c.jsonl", data)
    assert (member.text, member.url, member.captured_at) == ("Ana \ufffd", None, None)
    assert "ambiguous" in member.note
    assert "Half of a character" in member.note


@pytest.mark.parametrize(
    "dates",
    [
        pa.array([date(2024, 3, 15)]),
        pa.array([DAY], pa.timestamp("ns")),
        pa.array([DAY.replace(tzinfo=UTC)], pa.timestamp("ms", "Asia/Tokyo")),
        pa.array([1710460800]),
    ],
)
def test_parquet_dates_of_any_type_become_naive_utc(tmp_path, dates):
    (member,) = members_of(tmp_path, "c.parquet", parquet_of({"text": ["a"], "date": dates}))
    assert member.captured_at == DAY


@pytest.mark.parametrize(
    "kind",
    [pa.large_string(), pa.string_view(), pa.binary(), pa.dictionary(pa.int8(), pa.string())],
)
def test_parquet_rows_are_numbered_across_groups(tmp_path, kind):
    data = parquet_of({"text": pa.array(["é", None, "c"]).cast(kind)}, row_group_size=2)
    members = members_of(tmp_path, "c.parquet", data)
    assert [member[:2] for member in members] == [
        *[("c.parquet#1", "é"), ("c.parquet#2", None), ("c.parquet#3", "c")]
    ]


def test_parquet_group_of_huge_pages_is_refused_from_the_footer(tmp_path):
    texts = ["x" * 70 * MEGABYTE, "x" * 6 * MEGABYTE, "small"]
    data = parquet_of({"text": texts}, row_group_size=1, compression="zstd")
    huge, large, small = members_of(tmp_path, "c.parquet", data)
    assert "row group" in huge.problem
    assert "5 MB" in large.problem
    assert small.text == "small"


def test_damaged_parquet_never_loses_rows_silently(tmp_path):
    whole = parquet_of({"text": ["a", "b", "c", "d"]}, row_group_size=2, store_schema=False)
    for place in range(len(whole)):
        members = members_of(tmp_path, "c.parquet", whole[:place] + b"\0" + whole[place + 1 :])
        assert len(members) == 4 or members[-1].problem
