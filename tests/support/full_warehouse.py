"""A warehouse in which every table has something to say."""

import os
from pathlib import Path
from unittest import mock

from github_server import TOKEN, commit, github_server, issue, pull, review, user
from model_server import model_server
from repositories import ANA, BO, Repo, lines
from running import invoke

import profilehouse
from profilehouse.demo.collection import write_collection

GIT_PROFILE = Path(__file__).parents[1] / "promises" / "formats" / "git-profile-1.json"
AGENT = "devin-ai-integration[bot] <7+devin-ai-integration[bot]@users.noreply.github.com>"
ROSTER = "email,organization,team\nana@acme.example,acme.example,Lamps\n"


def write_history(folder, host):
    repo = Repo.create(folder / "wick", remote=f"{host}/acme/wick")
    repo.write({"CODEOWNERS": "/src/ @ana\n"})
    repo.commit("Begin", {"requirements.txt": "polars\n", "src/old.py": lines(30, "old")})
    authors = (ANA, BO, ANA, "Ana Q. <ana.quill@birch.example>", AGENT, BO)
    for number in range(1, 13):
        code = "import polars\n" + lines(10 + number, f"step{number % 3}")
        files = {"src/flame/wick.py": code, f"tests/test_wick{number % 2}.py": code}
        repo.commit(
            f"{'fix' if number % 3 else 'feat'}: trim the wick {number}",
            files,
            author=authors[number % 6],
            date=f"2025-{(number + 3) // 2:02}-{number + 10}T12:00:00Z",
            coauthors=[ANA] * (number % 6 == 4),
        )
    repo.commit("Tidy it", author="bmarsh <x@cedar.example>", date="2025-08-01T12:00:00Z")
    for number in range(10):
        repo.commit(f"Sweep {'abcdefghij'[number]}", author="wickbot <w@cedar.example>")
    moved = {"src/old.py": None, "src/new.py": lines(30, "old")}
    repo.commit("Move it", moved, date="2025-09-01T12:00:00Z")
    repo.git("tag", "-am", "First", "v1.0")
    return repo


def write_full_warehouse(folder):
    write_collection(folder / "pages", 60, 3)
    sources = [folder / "pages", GIT_PROFILE]
    with github_server() as hub, mock.patch.dict(os.environ, GH_ENTERPRISE_TOKEN=TOKEN):
        ana, bo = user(1, "ana"), user(2, "bo")
        commits = [commit("a", ANA, ana), commit("b", BO, bo)]
        hub.repos["acme/wick"] = [
            pull(1, bo, commits=commits, reviews=[review(ana, 100)]),
            issue(2, bo),
        ]
        options = {
            "repos": [write_history(folder, hub.address).path],
            "forge": f"github={hub.address}",
        }
        summary = profilehouse.run(sources, folder / "full.duckdb", **options)
    (folder / "roster.csv").write_text(ROSTER)
    assert invoke("roster", folder / "roster.csv", "--warehouse", summary.warehouse).exit_code == 0
    with model_server(lambda facts: facts) as server:
        options = ("--endpoint", server.endpoint, "--model", "echo")
        done = invoke("summarize", "Bo Marsh", *options, "--warehouse", summary.warehouse)
    assert done.exit_code == 0
    return summary.warehouse
