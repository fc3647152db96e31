import json
import os

import pytest

from profilehouse.errors import ProfilehouseError
from profilehouse.reporting.folder import MANIFEST, write_site

FIRST = {"index.html": b"first", "people/1.html": b"one", "repos/7.html": b"seven"}
SECOND = {"index.html": b"second", "people/2.html": b"two"}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    found = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    return {name: found[name] for name in found.keys() - {MANIFEST, ".profilehouse.lock"}}


@pytest.fixture
def site(tmp_path):
    write_site(tmp_path / "site", FIRST.items())
    return tmp_path / "site"


def test_writing_again_removes_stale_pages_and_keeps_other_files(site):
    others = {"notes.txt": b"mine", "people/9.html": b"mine too"}
    for name, content in others.items():
        (site / name).write_bytes(content)
    written = write_site(site, SECOND.items())
    assert contents(site) == SECOND | others
    assert written.removed == ["people/1.html", "repos/7.html"]
    assert not (site / "repos").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("people/2.html", "not the report's own"), ("index.html", "was changed since")],
)
def test_somebodys_file_in_the_way_stops_it_before_any_change(site, name, cause):
    (site / name).write_bytes(b"mine")
    with pytest.raises(ProfilehouseError, match=f"{name}.* {cause}"):
        write_site(site, SECOND.items())
    assert contents(site) == FIRST | {name: b"mine"}


@pytest.mark.parametrize("content", [b"{}", b"[1]", b"\xff", b'{"written_by": "me", "files": {}}'])
def test_somebodys_file_with_the_manifests_name_is_kept(tmp_path, content):
    (tmp_path / MANIFEST).write_bytes(content)
    with pytest.raises(ProfilehouseError, match=MANIFEST):
        write_site(tmp_path, FIRST.items())
    assert (tmp_path / MANIFEST).read_bytes() == content


def test_an_edited_stale_page_is_kept_and_named_each_time(site):
    (site / "people/1.html").write_bytes(b"one, with my notes")
    for _ in range(2):
        assert write_site(site, SECOND.items()).edited == ["people/1.html"]
    assert (site / "people/1.html").read_bytes() == b"one, with my notes"


def test_nothing_is_written_through_a_link(tmp_path):
    for name in ("site", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/people").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ProfilehouseError, match="people is not the report's own"):
        write_site(tmp_path / "site", FIRST.items())
    assert not contents(tmp_path / "elsewhere")


def test_a_manifest_reaches_nothing_outside_the_folder(site):
    (site.parent / "outside.html").write_bytes(b"one")
    manifest = json.loads((site / MANIFEST).read_text())
    manifest["files"]["../outside.html"] = manifest["files"]["people/1.html"]
    (site / MANIFEST).write_text(json.dumps(manifest))
    write_site(site, SECOND.items())
    assert (site.parent / "outside.html").exists()


def test_a_failure_while_drafting_leaves_the_earlier_site(site):
    def failing():
        yield from SECOND.items()
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        write_site(site, failing())
    assert contents(site) == FIRST


@pytest.mark.parametrize("moves", range(4))
def test_a_crash_at_any_move_is_mended_by_the_next_writing(site, monkeypatch, moves):
    allowed = iter([os.replace] * moves)
    with monkeypatch.context() as patched, pytest.raises(StopIteration):
        patched.setattr(os, "replace", lambda *paths: next(allowed)(*paths))
        write_site(site, SECOND.items())
    write_site(site, [("index.html", b"third")])
    assert contents(site) == {"index.html": b"third"}
