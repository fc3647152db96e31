import shutil

import pytest
from repositories import BO, Repo

from profilehouse.sources.git.remotes import parse_remote


def identities(profiles):
    return {(profile["repo"], profile["repo_key"]) for profile in profiles}


def assert_apart(profiles):
    names, keys = zip(*identities(profiles), strict=True)
    assert len(set(names)) == len(set(keys)) == 2


@pytest.mark.parametrize(
    "url",
    [
        "https://forge.example/acme/lantern",
        "https://ana:s3cret@Forge.example:8443/acme/lantern.git/",
        "https://ana:s3/c@r#et@forge.example/acme/lantern.git",
        "https://forge.example/acme/lantern.git?token=s3cret",
        "git@forge.example:acme/lantern.git",
        "ssh://git@forge.example:22/acme/lantern.git",
    ],
)
def test_every_form_of_an_address_names_one_repository(url):
    assert parse_remote("origin", url).address == "forge.example/acme/lantern"


def test_credentials_are_never_stored(repo, read, stored):
    repo.git("remote", "set-url", "origin", "https://deploy:s3cret@forge.example/acme/lantern")
    repo.commit()
    assert read(repo).repo == "acme/lantern"
    assert "s3cret" not in stored()
    assert "deploy" not in stored()


@pytest.mark.parametrize("copy_function", [None, shutil.copyfile], ids=["renamed", "other disk"])
def test_a_moved_clone_with_no_remote_stays_one_repository(tmp_path, profiles, copy_function):
    repo = Repo.create(tmp_path / "old")
    repo.commit()
    (before,) = profiles(repo)
    moved = Repo(tmp_path / "new")
    if copy_function:
        shutil.copytree(repo.path, moved.path, copy_function=copy_function)
        shutil.rmtree(repo.path)
    else:
        repo.path.rename(moved.path)
    moved.commit()
    (after,) = profiles(moved)
    assert (before["repo"], after["repo"]) == ("local/old", "local/new")
    assert after["repo_key"] == before["repo_key"]


def test_a_moved_clone_keeps_its_key_in_a_new_output_folder(tmp_path, profiles, out):
    repo = Repo.create(tmp_path / "old")
    repo.commit()
    (before,) = profiles(repo)
    shutil.rmtree(out)
    (after,) = profiles(repo.path.rename(tmp_path / "new"))
    assert after["repo_key"] == before["repo_key"]


def test_a_transferred_repository_stays_one(repo, profiles, tmp_path):
    repo.commit()
    (before,) = profiles(repo)
    new_home = "git@forge.example:birch/lamp.git"
    repo.git("remote", "set-url", "origin", new_home)
    assert identities(profiles(repo)) == {("birch/lamp", before["repo_key"])}
    fresh = repo.clone(tmp_path / "fresh", remote=new_home)
    assert identities(profiles(fresh)) == {("birch/lamp", before["repo_key"])}


def test_a_fork_is_another_repository(repo, read, profiles, tmp_path):
    repo.commit()
    read(repo)
    assert_apart(profiles(repo.clone(tmp_path / "fork", remote="git@forge.example:bo/lantern")))


def test_a_clone_that_keeps_its_old_remote_as_upstream_is_a_fork(repo, read, profiles):
    repo.commit()
    read(repo)
    repo.git("remote", "rename", "origin", "upstream")
    repo.git("remote", "add", "origin", "git@forge.example:bo/lantern")
    assert_apart(profiles(repo))


def test_a_copy_that_grows_beside_its_original_is_a_fork(tmp_path, read, profiles):
    repo = Repo.create(tmp_path / "original")
    repo.commit()
    read(repo)
    copy = Repo(shutil.copytree(repo.path, tmp_path / "copy"))
    copy.commit(author=BO)
    assert_apart(profiles(copy))


@pytest.mark.parametrize("remote", [None, "https://{}.example/acme/lantern"])
def test_unrelated_repositories_of_one_name_stay_apart(tmp_path, read, profiles, remote):
    first, second = (
        Repo.create(tmp_path / place / "lantern", remote=remote and remote.format(place))
        for place in ("east", "west")
    )
    first.commit("East")
    second.commit("West")
    read(first)
    found = profiles(second)
    assert_apart(found)
    assert profiles(second, first) == found


def test_a_repository_given_twice_is_read_once(repo, read, profiles, tmp_path):
    repo.commit()
    again = repo.clone(tmp_path / "again", remote="git@forge.example:ACME/Lantern.git")
    assert "given twice" in read(repo, again).warnings[0]
    assert len(profiles(repo)) == 1


@pytest.mark.parametrize(
    ("web", "ssh"),
    [
        ("https://review.acme.example/a/lamp", "ssh://ana@review.acme.example:29418/lamp"),
        ("https://code.acme.example/r/tools/lamp", "ssh://ana@code.acme.example:29418/tools/lamp"),
        (
            "https://acme@dev.azure.com/acme/Light/_git/lamp",
            "git@ssh.dev.azure.com:v3/acme/Light/lamp",
        ),
        ("https://dev.azure.com/acme/_git/lamp", "acme@vs-ssh.visualstudio.com:v3/acme/lamp/lamp"),
        (
            "https://acme.visualstudio.com/DefaultCollection/L/_git/lamp",
            "git@ssh.dev.azure.com:v3/acme/L/lamp",
        ),
        ("https://forge.example/acme/lamp", "forge-work:acme/lamp.git"),
    ],
)
def test_the_ssh_and_the_web_address_are_one_repository(repo, profiles, tmp_path, web, ssh):
    repo.commit()
    (first,) = profiles(repo.clone(tmp_path / "web", remote=web))
    (second,) = profiles(repo.clone(tmp_path / "ssh", remote=ssh))
    assert first["repo_key"] == second["repo_key"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("http://host:3001", "http://host:3002"),
        ("https://host", "https://host:8443"),
        ("ssh://git@host:2221", "ssh://git@host:2222"),
        ("ssh://git@host:2222", "http://host:3001"),
    ],
)
def test_strangers_on_two_ports_stay_apart(tmp_path, read, profiles, first, second):
    for server in (first, second):  # In one place, as a CI job would clone them.
        shutil.rmtree(tmp_path / "work", ignore_errors=True)
        repo = Repo.create(tmp_path / "work", remote=f"{server}/acme/tools")
        repo.commit(server)
        read(repo)
    assert_apart(profiles(repo))


@pytest.mark.parametrize("options", [(), ("--depth=1",)])
def test_a_servers_ports_for_ssh_and_the_web_are_one_repository(repo, read, tmp_path, options):
    repo.commit()
    read(repo.clone(tmp_path / "web", remote="http://host:3001/acme/tools"))
    repo.commit()
    ssh = repo.clone(tmp_path / "ssh", *options, remote="ssh://git@host:2222/acme/tools.git")
    assert read(ssh).repo == "acme/tools"
