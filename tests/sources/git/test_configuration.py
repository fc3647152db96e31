import pytest
from repositories import ANA, BO, facts_of, lines, reading_of

SETTINGS = {
    "diff.renames": "false",
    "diff.renameLimit": "1",
    "diff.algorithm": "patience",
    "core.bigFileThreshold": "1",
    "log.showRoot": "false",
    "i18n.logOutputEncoding": "UTF-16",
    "color.ui": "always",
}


@pytest.fixture
def reading(repo):
    """Read a small history afresh."""
    repo.commit("Start", {"a.py": lines(50), ".gitattributes": "*.py diff=lamp filter=lamp\n"})
    repo.commit("Move", {"a.py": None, "b.py": lines(51)}, author=BO)
    return lambda: facts_of(reading_of(repo))


@pytest.mark.parametrize("scope", ["home", "variables", "repository"])
def test_no_configuration_changes_the_numbers(repo, reading, tmp_path, monkeypatch, scope):
    expected = reading()
    (tmp_path / "map").write_text(f"{ANA} <bo@birch.example>\n")
    (tmp_path / "attributes").write_text("* -diff linguist-generated\n")
    files = {"mailmap.file": tmp_path / "map", "core.attributesFile": tmp_path / "attributes"}
    config = repo.path / ".git/config" if scope == "repository" else tmp_path / ".gitconfig"
    for name, value in (SETTINGS | files).items():
        repo.git("config", "--file", str(config), name, str(value))
    if scope == "home":
        monkeypatch.setenv("HOME", str(tmp_path))
    if scope == "variables":
        monkeypatch.setenv("GIT_CONFIG_SYSTEM", str(config))
        monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'core.bigFileThreshold=1'")
        monkeypatch.setenv("GIT_DIR", str(tmp_path))
    assert reading() == expected


def test_local_attributes_grafts_and_replacements_change_nothing(repo, reading, monkeypatch):
    expected = reading()
    repo.git("replace", "--graft", "HEAD")
    grafts = repo.git("rev-parse", "HEAD") + "\n"
    repo.write(dict.fromkeys([".git/info/attributes", ".gitattributes"], "* -diff\n"))
    repo.write({".git/info/grafts": grafts})
    monkeypatch.chdir(repo.path)
    assert reading() == expected


def test_a_repositorys_configuration_runs_no_program(repo, reading, tmp_path):
    ran, program = tmp_path / "ran", tmp_path / "hooks/post-index-change"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    program.chmod(0o755)
    repo.write({".gitattributes": "*.py diff=lamp filter=lamp\nx linguist-generated\n"})
    repo.commit()
    signature = b"gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n"
    repo.raw_commit(f"{ANA} 1736510400 +0000".encode(), headers=signature)
    expected = reading()
    names = "diff.external diff.lamp.textconv diff.lamp.command filter.lamp.clean core.fsmonitor"
    for name in [*names.split(), "core.pager", "pager.rev-parse", "gpg.program"]:
        repo.git("config", name, str(program))
    repo.git("config", "log.showSignature", "true")
    repo.git("config", "core.hooksPath", str(program.parent))
    assert reading() == expected
    assert not ran.exists()
    repo.git("log", "-p")
    assert ran.exists(), "plain git should have run it"


def test_a_promisor_remote_is_never_called(repo, profiles, tmp_path):
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = repo.clone(tmp_path / "partial", "--bare", "--filter=blob:none")
    partial.git("config", "remote.origin.uploadpack", f"touch '{tmp_path}/ran'; git-upload-pack")
    assert len(profiles(partial)) == 1
    assert not (tmp_path / "ran").exists()
