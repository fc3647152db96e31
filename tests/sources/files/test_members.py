import gzip
import random
import tracemalloc
from itertools import chain, zip_longest

import pytest
from containers import json_lines_of, members_of, parquet_of, tar_of, zip_of

from profilehouse.sources.files.members import Member, is_container, read_members
from profilehouse.sources.files.pages import MEGABYTE, PAGE_LIMIT

PAGE = "<b>Zoë</b> Berg\r\nPROFILE\n\x1b[31m2 Commits • 1 Features\n"


def packed(data):
    return gzip.compress(data, 1, mtime=0)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", PAGE.encode()),
        ("no-suffix", PAGE.encode("utf-16")),
        ("a.txt.GZ", packed(PAGE.encode("cp1252"))),
        ("unpacked-by-a-browser.gz", PAGE.encode()),
        ("packed-all-the-same.txt", packed(PAGE.encode())),
    ],
)
def test_plain_file_is_one_member_with_its_own_path(tmp_path, name, data):
    assert members_of(tmp_path, name, data) == [Member(name, PAGE)]


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("empty", b""),
        ("empty", b"\xef\xbb\xbf \r\n"),
        ("empty", packed(b"")),
        ("binary", random.Random(0).randbytes(3000)),
        ("binary", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("binary", bytes(100)),
        ("binary", b"\x01\x02\x03\x04 data"),
        ("HTML", b"\n<!DOCTYPE html><html></html>"),
        ("HTML", "<HTML lang='en'>".encode("utf-16")),
        ("PDF", b"%PDF-1.7\n"),
        ("RTF", b"{\\rtf1 Ana}"),
        ("zip", zip_of([("word/document.xml", b"<w/>")])),
        ("broken compressed", packed(PAGE.encode())[:-9]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_rejected_by_its_kind(tmp_path, kind, data):
    (member,) = members_of(tmp_path, "ana.txt", data)
    assert kind in member.problem
    assert "ana.txt" not in member.problem
    assert (member.text, member.is_transient) == (None, False)


def test_zeros_that_pad_a_line_are_dropped(tmp_path):
    (tmp_path / "a.txt").write_text(f"{PAGE}\0\n{PAGE}", "utf-8")
    (member,) = read_members(str(tmp_path / "a.txt"))
    assert (member.text, member.note) == (f"{PAGE}\n{PAGE}", None)


def test_stray_zero_byte_costs_only_itself(tmp_path):
    (member,) = members_of(tmp_path, "a.txt", f"{PAGE}\0{PAGE}".encode())
    assert member.text == f"{PAGE}\ufffd{PAGE}"
    assert "Zero bytes" in member.note


@pytest.mark.parametrize("name", ["gone.txt", "gone.zip"])
def test_vanished_file_may_be_back_next_time_and_is_reported_once(tmp_path, name):
    (member,) = [each for share in (0, 1) for each in read_members(str(tmp_path / name), share, 2)]
    assert "unreadable" in member.problem
    assert member.is_transient


def test_limit_is_exact(tmp_path):
    assert members_of(tmp_path, "a.txt", b"x" * PAGE_LIMIT)[0].text
    assert "5 MB" in members_of(tmp_path, "a.txt", b"x" * (PAGE_LIMIT + 1))[0].problem


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.txt", bytes),
        ("a.gz", packed),
        ("a.zip", lambda data: zip_of([("a.txt", data)])),
        ("a.zip", lambda data: zip_of([("a.gz", packed(data))])),
        ("a.tgz", lambda data: packed(tar_of([("a.txt", data)]))),
    ],
)
def test_huge_page_is_refused_without_being_held(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(b"x" * 40 * MEGABYTE))
    tracemalloc.start()
    (member,) = read_members(str(tmp_path / name))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "limit of 5 MB" in member.problem
    assert peak < 25 * MEGABYTE


def test_git_profile_is_plain_text_with_a_higher_limit(tmp_path):
    text = '{"format": "profilehouse-git-profile", "commits": "' + "x" * PAGE_LIMIT + '"}'
    assert members_of(tmp_path, "a.json", text.encode()) == [Member("a.json", text)]
    assert "64 MB" in members_of(tmp_path, "a.json", text.encode() * 13)[0].problem


def test_containers_are_known_by_name():
    assert all(map(is_container, ["a.ZIP", "a.tar.gz", "a.tgz", "a.jsonl.gz", "s3://b/a.parquet"]))
    assert not any(map(is_container, ["a.txt", "a.txt.gz", "a.json", "a.zip/b.txt"]))


def sample(name):
    rng = random.Random(0)
    texts = [f"Page {rng.randbytes(60).hex()}" for _ in range(7)]
    rows = json_lines_of({"text": text, "date": "2024-03-15"} for text in texts)
    table = parquet_of({"text": texts}, row_group_size=3, write_page_checksum=True)
    entries = [(f"{text[5:8]}.txt", text.encode()) for text in texts]
    nested = [*entries, ("r.jsonl.gz", packed(rows)), ("z.zip", zip_of(entries)), ("t.pq", table)]
    return {
        "a.txt": b"Page",
        "a.jsonl.gz": packed(rows),
        "a.parquet": table,
        "a.zip": zip_of(nested),
        "streamed.zip": zip_of(nested, streamed=True),
        "a.tar": tar_of(nested),
        "a.tgz": packed(tar_of(nested)),
    }[name]


@pytest.mark.parametrize(
    "name", ["a.txt", "a.jsonl.gz", "a.parquet", "a.zip", "streamed.zip", "a.tar", "a.tgz"]
)
def test_shares_add_up_to_one_reader_however_the_file_is_damaged(tmp_path, name):
    rng, whole, path = random.Random(0), sample(name), str(tmp_path / name)
    places = [rng.randrange(len(whole)) for _ in range(25)]
    cut = [whole[:place] for place in places]
    changed = [whole[:place] + rng.randbytes(1) + whole[place + 1 :] for place in places]
    for data in [whole, *cut, *changed]:
        (tmp_path / name).write_bytes(data)
        members = list(read_members(path))
        shares = [read_members(path, share, 3) for share in range(3)]
        assert list(filter(None, chain(*zip_longest(*shares)))) == members
        assert len({member.path for member in members}) == len(members) > 0
        assert all((member.text is None) != (member.problem is None) for member in members)
        assert not any(member.is_transient for member in members)
