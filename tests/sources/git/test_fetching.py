import os
import random
import shutil
import subprocess
from threading import Event

import pytest
from git_server import git_server
from repositories import Repo

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.branches import default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.fetching import fetch, is_address, parse_address
from profilehouse.sources.git.listing import Listed, read_list


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for variable in ("GIT_ASKPASS", "SSH_ASKPASS"):
        monkeypatch.delenv(variable, raising=False)
    with git_server(tmp_path / "forge") as running:
        yield running


@pytest.fixture
def upstream(tmp_path):
    repo = Repo.create(tmp_path / "forge/acme/lantern")
    repo.commit()
    return repo


def fetched(address, tmp_path):
    address = parse_address(address)
    fetch(address, clone := address.clone_in(tmp_path / "clones"), lambda _: None, Event())
    return Repo(clone)


def test_a_clone_follows_new_commits_force_pushes_tags_and_a_renamed_branch(
    server, upstream, tmp_path
):
    changes = (
        lambda: None,
        upstream.commit,
        lambda: (upstream.git("tag", "v1"), upstream.git("tag", "v2")),
        lambda: upstream.git("commit", "--amend", "-m", "Reword"),
        lambda: (upstream.git("tag", "--delete", "v1"), upstream.git("tag", "--force", "v2")),
        lambda: (upstream.git("branch", "--move", "trunk"), upstream.commit()),
    )
    for change in changes:
        change()
        clone = fetched(f"http://{server.place}/acme/lantern", tmp_path)
        assert clone.git("rev-parse", "HEAD", "--tags") == upstream.git(
            "rev-parse", "HEAD", "--tags"
        )


@pytest.mark.parametrize("login", ["deploy:s3cret", ":s3cret", "s3cret:", "s3cret"])
def test_a_password_in_an_address_is_used_and_stored_nowhere(server, upstream, tmp_path, login):
    server.login = login if ":" in login else f"{login}:"
    plain = ["git", "clone", f"http://{login}@{server.place}/acme/lantern", tmp_path / "plain"]
    if subprocess.run(plain, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"}).returncode:
        assert login in (":s3cret", "s3cret")
        pytest.skip("the newest git and curl cannot clone with half of a login")
    shutil.rmtree(tmp_path / "plain")
    helper = f"helper = store --file {tmp_path}/saved"
    settings = f'[credential]\n{helper}\n[credential "http://{server.place}"]\n{helper}\n'
    (tmp_path / "gitconfig").write_text(settings)
    for _ in range(2):
        fetched(f"http://{login}@{server.place}/acme/lantern", tmp_path)
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert [file for file in files if b"s3cret" in file.read_bytes()] == []
    server.login = "somebody:else"
    with pytest.raises(ProfilehouseError, match=r"Authentication failed|not read") as refusal:
        fetched(f"http://{login}@{server.place}/acme/lantern", tmp_path)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize("way", ["helper", "core.askPass", "GIT_ASKPASS"])
def test_the_users_own_credentials_serve(server, upstream, tmp_path, monkeypatch, way):
    server.login = "ana:s3cret"
    with pytest.raises(ProfilehouseError, match="could not read Username"):
        fetched(f"http://{server.place}/acme/lantern", tmp_path)
    assert list((tmp_path / "clones").iterdir()) == []

    (ask := tmp_path / "ask").write_text(
        '#!/bin/sh\ncase "$1" in User*) echo ana;; *) echo s3cret;; esac\n'
    )
    ask.chmod(0o755)
    (saved := tmp_path / "saved").write_text(f"http://ana:s3cret@{server.place}\n")
    if way == "helper":
        (tmp_path / "gitconfig").write_text(f"[credential]\nhelper = store --file {saved}\n")
    elif way == "core.askPass":
        (tmp_path / "gitconfig").write_text(f"[core]\naskPass = {ask}\n")
    else:
        monkeypatch.setenv(way, str(ask))
    assert fetched(f"http://ana@{server.place}/acme/lantern", tmp_path).git("rev-parse", "HEAD")


def test_a_server_that_never_answers_is_given_up(server, upstream, tmp_path, monkeypatch):
    server.is_awake.clear()
    monkeypatch.setattr("profilehouse.sources.git.transfer.SILENT_SECONDS", 0.3)
    with pytest.raises(ProfilehouseError, match="silent"):
        fetched(f"http://{server.place}/acme/lantern", tmp_path)


@pytest.mark.slow
def test_a_slow_fetch_of_one_large_file_is_not_silent(server, upstream, tmp_path, monkeypatch):
    fetched(address := f"http://{server.place}/acme/lantern", tmp_path)
    head = upstream.commit(files={"glass.bin": random.Random(1).randbytes(2_000_000)})
    server.pause = 0.05
    monkeypatch.setattr("profilehouse.sources.git.transfer.SILENT_SECONDS", 3)
    assert fetched(address, tmp_path).git("rev-parse", "HEAD") == head


@pytest.mark.parametrize("branches", [["main", "side"], ["stable"]])
def test_a_head_that_was_never_pushed_is_read_as_by_path(server, tmp_path, branches):
    upstream = Repo.create(tmp_path / "forge/lantern", "--bare", branch="master")
    work = Repo.create(tmp_path / "work")

    def head_by_address():
        with open_clone(str(fetched(f"http://{server.place}/lantern", tmp_path))) as clone:
            return (branch := default_branch(clone)) and branch.head

    assert head_by_address() is None
    for branch in (*branches, "master"):
        head = work.commit()
        work.git("push", str(upstream), f"HEAD:refs/heads/{branch}")
        with open_clone(str(upstream)) as by_path:
            assert head_by_address() == default_branch(by_path).head
    assert head_by_address() == head


def test_a_clone_of_version_0_1_moves_to_the_folder_of_its_port(server, upstream, tmp_path):
    clone = fetched(address := f"http://{server.place}/acme/lantern", tmp_path).path
    (clone / "ours").touch()
    clone.parent.rename(clone.parent.with_name(clone.parent.name.partition("-")[0]))
    fetched(address, tmp_path)
    assert [*(tmp_path / "clones").glob("*/*/ours")] == [clone / "ours"]


@pytest.mark.parametrize(
    "text",
    [
        "--upload-pack=touch x:y",
        "ext::sh -c true",
        "fd::3",
        "helper://host/acme/lantern",
        "ssh://-oProxyCommand=true/acme/lantern",
        "ssh://%2doProxyCommand=true@host/acme/lantern",
        "-oProxyCommand=true:acme/lantern",
        "git@host:--upload-pack=true",
        "https://host/acme/lantern\nmore",
    ],
)
def test_an_address_is_never_an_option_or_a_program(text):
    assert is_address(text)
    with pytest.raises(ProfilehouseError, match="neither a folder nor an address"):
        parse_address(text)


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("https://t0ken@forge.example/acme/lamp", "https://forge.example/acme/lamp"),
        ("HTTPS://ana:s3@cret@forge.example/lamp?key=k", "https://forge.example/lamp"),
        ("ssh://git:s3cret@forge.example:22/lamp", "ssh://git@forge.example:22/lamp"),
        ("git@forge.example:acme/lamp.git", "git@forge.example:acme/lamp.git"),
        ("file:///srv/lamp.git", "file:///srv/lamp.git"),
    ],
)
def test_only_an_address_without_credentials_is_kept(text, public):
    assert parse_address(text).public == public


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")]
)
def test_a_list_is_read_however_it_was_saved(tmp_path, encoding, end):
    (tmp_path / "my café").mkdir()
    lines = (
        "# Ours",
        "https://forge.example/acme/lamp  # the first",
        "",
        "my café",
        '"my café",acme/cafe',
        " git@forge.example:acme/wick.git\twick ",
    )
    (tmp_path / "list").write_bytes(end.join(lines).encode(encoding))
    assert read_list(tmp_path / "list") == [
        Listed("https://forge.example/acme/lamp"),
        Listed(str(tmp_path / "my café")),
        Listed(str(tmp_path / "my café"), "acme/cafe"),
        Listed("git@forge.example:acme/wick.git", "wick"),
    ]
