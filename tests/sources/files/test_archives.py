import gzip
import random
import tarfile
import zipfile
from functools import partial

import pytest
from containers import json_lines_of, members_of, parquet_of, tar_of, zip_of

from profilehouse.sources.files import streams
from profilehouse.sources.files.members import read_members

PACKERS = {
    "c.zip": zip_of,
    "stored.zip": partial(zip_of, method=zipfile.ZIP_STORED),
    "streamed.zip": partial(zip_of, streamed=True),
    "c.tar": tar_of,
    "c.tar.gz": lambda entries: gzip.compress(tar_of(entries)),
}
each_archive = pytest.mark.parametrize("name", PACKERS)


def texts_in(folder, name, entries):
    members = members_of(folder, name, PACKERS[name](entries))
    return {member.path.removeprefix(f"{name}!/"): member.text for member in members}


@each_archive
def test_members_are_named_after_the_archive_and_clutter_is_left_out(tmp_path, name):
    entries = [("./in/Зоя.txt", "é".encode("utf-16")), ("__MACOSX/a", b"x"), ("in/.DS_Store", b"")]
    (member,) = members_of(tmp_path, name, PACKERS[name](entries))
    assert (member.path, member.text) == (f"{name}!/in/Зоя.txt", "é")


@each_archive
def test_containers_inside_archives_are_opened(tmp_path, name):
    entries = [
        ("a.txt.gz", gzip.compress(b"one")),
        ("b.jsonl.gz", gzip.compress(json_lines_of([{"text": "two"}]))),
        ("c.parquet", parquet_of({"text": ["three"]})),
        ("d.zip", zip_of([("e.txt", b"four")])),
        ("broken.zip", b"PK"),
        ("f.txt", b"five"),
    ]
    assert texts_in(tmp_path, name, entries) == {
        "a.txt.gz": "one",
        "b.jsonl.gz#1": "two",
        "c.parquet#1": "three",
        "d.zip!/e.txt": "four",
        "broken.zip": None,
        "f.txt": "five",
    }


@each_archive
def test_paths_are_unique_whatever_the_members_are_called(tmp_path, name):
    entries = [("a", b"1"), ("./a", b"2"), ("a (2)", b"3"), ("r.jsonl#1", b"4")]
    entries.append(("r.jsonl", b'{"text": "5"}'))
    assert sorted(texts_in(tmp_path, name, entries).values()) == ["1", "2", "3", "4", "5"]


@each_archive
def test_archive_without_pages_is_rejected(tmp_path, name):
    for data in (b"", PACKERS[name]([]), PACKERS[name]([(".DS_Store", b"x")])):
        (member,) = members_of(tmp_path, name, data)
        assert member.path == name
        assert "empty" in member.problem


def test_cut_zip_is_rejected_whole_and_not_mistaken_for_one_inside_it(tmp_path):
    entries = [("a.txt", b"one"), ("in.zip", zip_of([("b.txt", b"two")])), ("c.txt", b"three")]
    data = PACKERS["stored.zip"](entries)
    for length in range(1, len(data), 7):
        (member,) = members_of(tmp_path, "c.zip", data[:length])
        assert "Download or create it again" in member.problem


@pytest.mark.parametrize("name", ["c.tar", "c.tar.gz"])
def test_members_before_a_cut_still_load(tmp_path, name):
    rng = random.Random(0)
    pages = [rng.randbytes(2000).hex() for _ in range(10)]
    data = PACKERS[name]([(f"{number}.txt", page.encode()) for number, page in enumerate(pages)])
    *loaded, last = members_of(tmp_path, name, data[: len(data) * 55 // 100])
    assert len(loaded) >= 5
    assert [member.text for member in loaded] == pages[: len(loaded)]
    assert (last.path, "broken" in last.problem) == (name, True)


def test_tar_cut_anywhere_or_with_a_damaged_header_is_not_taken_for_whole(tmp_path):
    data = tar_of([("a", b"1"), ("b" * 200, b"2")])
    damaged = data[:1030] + b"?" + data[1031:]
    for broken in [damaged, *(data[:length] for length in range(1024, 3584, 64))]:
        first, *_, last = members_of(tmp_path, "c.tar", broken)
        assert (first.text, "broken tar" in last.problem) == ("1", True)


def test_tar_header_of_any_size_is_not_held(tmp_path):
    (member,) = members_of(tmp_path, "c.tar", tar_of([("n" * 2**21, b"1")]))
    assert "impossible size" in member.problem


def test_tars_joined_end_to_end_do_not_lose_pages_silently(tmp_path):
    members = members_of(tmp_path, "c.tar", tar_of([("a", b"1")]) + tar_of([("b", b"2")]))
    assert "more data follows" in members[-1].problem


def test_damaged_zip_member_costs_only_itself(tmp_path):
    data = PACKERS["stored.zip"]([("ana.txt", b"one"), ("bo.txt", b"two")])
    first, second = members_of(tmp_path, "c.zip", data.replace(b"one", b"0ne"))
    assert ("broken" in first.problem, second.text) == (True, "two")
    assert "ana.txt" not in first.problem


def test_encrypted_member_is_named_as_such(tmp_path):
    data = bytearray(zip_of([("a.txt", b"one")]))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "encrypted" in members_of(tmp_path, "c.zip", data)[0].problem


def test_zip_name_in_unmarked_utf8_is_read_as_utf8(tmp_path):
    data = zip_of([("ZoXX.txt", b"one")]).replace(b"XX", "ë".encode())
    assert members_of(tmp_path, "c.zip", data)[0].path == "c.zip!/Zoë.txt"


def test_link_in_a_tar_is_not_followed(tmp_path):
    (tmp_path / "target.txt").write_text("outside")
    (tmp_path / "link.txt").symlink_to(tmp_path / "target.txt")
    with tarfile.open(tmp_path / "c.tar", "w") as archive:
        archive.add(tmp_path / "link.txt", "link.txt")
    (member,) = read_members(str(tmp_path / "c.tar"))
    assert "link" in member.problem


def test_nesting_stops_at_three_containers(tmp_path):
    data = zip_of([("b.zip", zip_of([("c.zip", zip_of([("d.txt", b"one")]))]))])
    assert members_of(tmp_path, "a.zip", data)[0].text == "one"
    assert "nested" in members_of(tmp_path, "o.zip", zip_of([("a.zip", data)]))[0].problem


def test_inner_zip_over_the_limit_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "_COPY_LIMIT_GB", 0)
    first, second = members_of(tmp_path, "a.zip", zip_of([("b.zip", zip_of([])), ("c", b"one")]))
    assert ("Unpack the outer" in first.problem, second.text) == (True, "one")
