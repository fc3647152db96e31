import subprocess
import sys

import fsspec
import pytest
from containers import json_lines_of, parquet_of, tar_of, zip_of
from fsspec.implementations.memory import MemoryFileSystem

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files import retries
from profilehouse.sources.files.files import find_files
from profilehouse.sources.files.members import read_members

OBJECTS = {
    "a#b [1].txt": b"page",
    "c.jsonl": json_lines_of([{"text": "page"}]),
    "c.parquet": parquet_of({"text": ["page"]}),
    "c.tar": tar_of([("a", b"page")]),
    "in/c.zip": zip_of([("a", b"page")]),
}


@pytest.fixture
def store():
    store = fsspec.filesystem("memory")
    for name, data in {**OBJECTS, ".git/HEAD": b"x", "in/Thumbs.db": b"x"}.items():
        store.pipe_file(f"/bucket/{name}", data)
    yield store
    store.rm("/bucket", recursive=True)


def fail_reads(monkeypatch, times):
    failures, real_get = iter(range(times)), MemoryFileSystem.get_file

    def get_file(*arguments, **options):
        if next(failures, None) is not None:
            raise ConnectionResetError(104, "Connection reset by peer")
        return real_get(*arguments, **options)

    monkeypatch.setattr(MemoryFileSystem, "get_file", get_file)
    monkeypatch.setattr(retries, "_PAUSES_SECONDS", (0, 0))


def test_objects_are_listed_without_being_opened(store, monkeypatch):
    monkeypatch.delattr(MemoryFileSystem, "_open")
    files = find_files(["memory://bucket/", "memory://bucket/c.tar"])
    assert [(file.path, file.size) for file in files] == [
        (f"memory://bucket/{name}", len(data)) for name, data in OBJECTS.items()
    ]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.txt", ["a#b [1].txt"]),
        ("a#b [1].txt", ["a#b [1].txt"]),
        ("**/c.[tz]??", ["c.tar", "in/c.zip"]),
        ("i*", ["in/c.zip"]),
    ],
)
def test_address_is_a_pattern_unless_an_object_has_that_name(store, pattern, names):
    files = find_files([f"memory://bucket/{pattern}"])
    assert [file.path for file in files] == [f"memory://bucket/{name}" for name in names]


def test_next_listing_sees_what_changed_and_only_that(store):
    before = find_files(["memory://bucket"])
    store.pipe_file("/bucket/c.jsonl", OBJECTS["c.jsonl"].upper())
    store.pipe_file("/bucket/new.txt", b"page")
    changed = sorted(set(find_files(["memory://bucket"])) - set(before))
    assert [file.path for file in changed] == ["memory://bucket/c.jsonl", "memory://bucket/new.txt"]


@pytest.mark.parametrize("name", OBJECTS)
def test_brief_failure_is_retried(store, monkeypatch, name):
    fail_reads(monkeypatch, times=1)
    assert [member.text for member in read_members(f"memory://bucket/{name}")] == ["page"]


@pytest.mark.parametrize("name", OBJECTS)
def test_lasting_failure_may_pass_and_is_not_blamed_on_the_file(store, monkeypatch, name):
    fail_reads(monkeypatch, times=100)
    (member,) = read_members(f"memory://bucket/{name}")
    assert member.is_transient
    assert member.problem == "It is unreadable: Connection reset by peer. Run again later."


@pytest.mark.parametrize(
    ("address", "message"),
    [("memory://nowhere/pages", "does not exist"), ("nonsense://pages", "cannot be opened")],
)
def test_wrong_address_gets_a_clear_error(address, message):
    with pytest.raises(ProfilehouseError, match=f"{address} {message}"):
        find_files([address])


def test_missing_s3fs_says_how_to_install_it():
    script = (
        "import sys; sys.modules['s3fs'] = None\n"
        "from profilehouse.sources.files.files import find_files\n"
        "find_files(['s3://bucket'])"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'pip install ".[s3]"' in result.stderr.splitlines()[-1]
