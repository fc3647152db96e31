import json
import os
import subprocess
import sys

import pytest

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.files import find_files
from profilehouse.sources.files.members import read_members


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("page")


def found_in(folder):
    return [os.path.relpath(file.path, folder) for file in find_files([str(folder)])]


def problem_of(folder):
    (file,) = find_files([str(folder)])
    (member,) = read_members(file.path)
    return member.problem


def test_overlapping_sources_give_each_file_once_sorted_and_absolute(tmp_path, monkeypatch):
    write(tmp_path, "b.txt", "deep/er/a.TXT", "a.txt")
    monkeypatch.chdir(tmp_path)
    files = find_files(["deep", ".", "./a.txt", "deep/../b.txt", f"file://{tmp_path}/"])
    assert [(file.path, file.size) for file in files] == [
        (str(tmp_path / name), 4) for name in ("a.txt", "b.txt", "deep/er/a.TXT")
    ]


def test_clutter_is_ignored(tmp_path):
    write(tmp_path, ".DS_Store", ".gitkeep", "Thumbs.db", "Desktop.ini", "._a.txt", "a.txt")
    write(tmp_path, "__MACOSX/a.txt", ".git/HEAD", ".cache/a.txt", ".a.txt.swp", "a.txt~", "#a#")
    write(tmp_path, "b.txt.crdownload", "b.zip.part", "w.duckdb", "w.duckdb.wal", "w.duckdb.d/x")
    assert found_in(tmp_path) == ["a.txt"]


def test_hidden_folder_is_read_when_it_is_named(tmp_path):
    write(tmp_path, ".saved/a.txt")
    assert found_in(tmp_path / ".saved") == ["a.txt"]


def test_stamp_changes_when_size_and_modification_time_do_not(tmp_path):
    page = tmp_path / "a.txt"
    page.write_text("one")
    status, before = page.stat(), find_files([str(page)])
    assert find_files([str(tmp_path)]) == before
    while page.stat().st_ctime_ns == status.st_ctime_ns:
        page.write_text("two")
        os.utime(page, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert find_files([str(page)])[0].stamp != before[0].stamp


def test_links_are_followed_once_and_never_upward(tmp_path):
    write(tmp_path, "inbox/real/a.txt", "elsewhere/b.txt", "private.txt")
    inbox = tmp_path / "inbox"
    (inbox / "alias").symlink_to("real")
    (inbox / "linked").symlink_to(tmp_path / "elsewhere")
    (inbox / "real/up").symlink_to(tmp_path)
    (tmp_path / "elsewhere/back").symlink_to(inbox)
    assert found_in(inbox) == ["linked/b.txt", "real/a.txt"]


@pytest.mark.parametrize("target", ["gone.txt", "a.txt"])
def test_dangling_or_circular_link_is_rejected_by_name(tmp_path, target):
    (tmp_path / "a.txt").symlink_to(target)
    assert "link" in problem_of(tmp_path)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_pipe_is_rejected_without_waiting_for_a_writer(tmp_path, name):
    os.mkfifo(tmp_path / name)
    assert "pipe" in problem_of(tmp_path)


def test_folder_that_cannot_be_listed_is_rejected_by_name(tmp_path, monkeypatch):
    write(tmp_path, "locked/a.txt")
    real_open = os.open

    # Permissions would not stop the superuser, who runs the tests in containers.
    def refusing_open(path, *args, **options):
        if os.fsdecode(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return real_open(path, *args, **options)

    monkeypatch.setattr(os, "open", refusing_open)
    assert found_in(tmp_path) == ["locked"]
    assert "folder that could not be listed" in problem_of(tmp_path)


@pytest.mark.parametrize("source", ["nowhere", ""])
def test_missing_path_names_the_next_step(source):
    with pytest.raises(ProfilehouseError, match=f"{source} does not exist. Check"):
        find_files([source])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_any_name_is_valid_unicode_and_opens_under_any_locale(tmp_path, locale):
    folder = tmp_path / "страницы"
    folder.mkdir()
    names = [b"caf\xe9.txt", rb"caf\xe9.txt", rb"caf\x5cxe9.txt", "café.txt".encode()]
    for number, name in enumerate(names):
        (folder / os.fsdecode(name)).write_text(f"page {number}")
    script = (
        "import json, sys\n"
        "from profilehouse.sources.files.files import find_files\n"
        "from profilehouse.sources.files.members import read_members\n"
        "paths = [file.path for file in find_files(sys.argv[1:])]\n"
        "print(json.dumps({path: next(read_members(path)).text for path in paths}))"
    )
    env = {**os.environ, "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    texts = json.loads(subprocess.check_output([sys.executable, "-c", script, folder], env=env))
    assert sorted(texts.values()) == ["page 0", "page 1", "page 2", "page 3"]
    assert texts[f"{folder}/café.txt"] == "page 3"
    assert {path.encode().decode(): next(read_members(path)).text for path in texts} == texts


def test_importing_the_readers_imports_no_heavy_library():
    script = (
        "import sys, profilehouse.sources.files.files, profilehouse.sources.files.members\n"
        "print(*{'fsspec', 'polars', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
