import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from profile_files import profiles_in, turn_into_profile_files
from repositories import BO, Repo

from profilehouse import write_readings
from profilehouse.cli.git import git
from profilehouse.errors import ProfilehouseError


def snapshot(out):
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in out.glob("*/reading/*")}


def test_only_the_reading_is_written_and_an_earlier_releases_profiles_go(repo, read, out):
    repo.commit()
    read(repo)
    turn_into_profile_files(out)
    (folder,) = out.glob("[!.]*")
    assert [path.suffix for path in folder.iterdir()] == [".json"]
    read(repo)
    assert [path.name for path in folder.iterdir()] == ["reading"]


def test_a_second_run_reads_only_the_new_commits(repo, read):
    repo.commit()
    repo.commit()
    assert read(repo).new_commits == 2
    repo.commit()
    reading = read(repo)
    assert (reading.commits, reading.new_commits) == (3, 1)


def test_an_unchanged_repository_leaves_its_files_alone(repo, read, out):
    repo.commit()
    read(repo)
    before = snapshot(out)
    assert read(repo).new_commits == 0
    assert snapshot(out) == before


def test_an_unchanged_person_differs_only_in_the_facts_of_the_reading(repo, profiles):
    repo.commit()
    (before,) = profiles(repo)
    repo.commit(author=BO)
    ana, bo = profiles(repo)
    assert ana["read_at"] == bo["read_at"] > before["read_at"]
    assert ana == before | {"read_at": ana["read_at"], "repo_commits": 2}


def test_read_at_rises_even_when_the_clock_was_set_back(repo, read, profiles, out):
    repo.commit()
    read(repo)
    registry = out / ".profilehouse/repositories"
    saved = json.loads(registry.read_text()) | {"last_read": "2999-01-01T00:00:00+00:00"}
    registry.write_text(json.dumps(saved))
    repo.commit()
    assert profiles(repo)[0]["read_at"] == "2999-01-01T00:00:00.000001+00:00"


def test_other_files_are_kept(repo, read, out):
    repo.commit()
    read(repo)
    (folder,) = out.glob("[!.]*")
    others = [out / "page.txt", folder / "mine.json"]
    for path in others:
        path.write_text("mine")
    repo.commit()
    read(repo)
    assert [path.read_text() for path in others] == ["mine", "mine"]


def test_damaged_files_and_state_are_made_again(repo, profiles, out):
    repo.commit()
    (before,) = profiles(repo)
    for path in filter(Path.is_file, out.rglob("*")):
        path.write_text('{"cut')
    (after,) = profiles(repo)
    assert after == before | {"read_at": after["read_at"]}


@pytest.mark.parametrize("step", [1, 2])
def test_a_crash_in_the_swap_never_mixes_readings(repo, read, profiles, out, monkeypatch, step):
    repo.commit()
    repo.commit(author=BO)
    read(repo)
    (folder,) = out.glob("[!.]*")
    (folder / "mine.txt").write_text("mine")
    repo.commit()
    renames, rename = iter(range(1, 9)), Path.rename

    def crashing(path, target):
        if next(renames) == step:
            raise KeyboardInterrupt
        return rename(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", crashing)
        read(repo)
    assert [len(profile["commits"]) for profile in profiles_in(out)] in ([], [1, 1])
    assert read(repo).new_commits == 1
    assert [len(profile["commits"]) for profile in profiles(repo)] == [2, 1]
    assert (folder / "mine.txt").exists()
    assert {path.name for path in out.iterdir()} == {".profilehouse", folder.name}


def test_hidden_state_holds_no_name_or_message(repo, read, out):
    repo.commit("Polish the brass", {"brass.py": "1\n"})
    read(repo)
    state = "".join(path.read_text() for path in (out / ".profilehouse").iterdir())
    assert "acme/lantern" in state
    assert not re.search("Quill|brass|@", state)


def test_an_output_folder_that_cannot_be_made_is_a_clear_error(repo, out):
    out.write_text("a file")
    with pytest.raises(ProfilehouseError, match="cannot write here"):
        write_readings([str(repo)], out / "below")


def test_the_command_reports_each_repository_and_fails_if_one_did(repo, out):
    repo.commit()
    address = "https://ana:s3cret@forge.example/acme/wick"
    arguments = [address, "gone\x1b[2J", str(repo), "--out", str(out), "--warehouse", "unused"]
    result = CliRunner().invoke(git, arguments)
    assert result.exit_code == 1
    assert result.stdout == "acme/lantern: 1 person, 1 commit (1 newly read)\n"
    assert "gone\\x1b[2J: there is no such folder" in result.stderr
    assert "s3cret" not in result.output


def test_the_command_warns_on_stderr_and_succeeds(tmp_path, out):
    empty = Repo.create(tmp_path / "empty")
    result = CliRunner().invoke(git, [str(empty), "--out", str(out)])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no commits" in result.stderr


@pytest.mark.parametrize("days", ["--since=soon", "--since=2025-02-01 --until=2025-01-01"])
def test_a_bad_range_is_wrong_usage(repo, out, days):
    assert CliRunner().invoke(git, [str(repo), "--out", str(out), *days.split()]).exit_code == 2
