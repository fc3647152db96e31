"""However a warehouse came to its contents, it gives the answers of one that is made afresh."""

import random

import pytest
from repositories import ANA, BO, Repo, lines
from running import invoke, query, value
from snapshots import rows_of

import profilehouse
from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.differences import grows_with_history

pytestmark = pytest.mark.slow

WICK = "Wick Trimmer <wick@cedar.example>"
MERGE = ("merge", "wick@cedar.example", "bo@birch.example")
ROSTER = "email,organization,team,start\nana@acme.example,ember.example,Lamps,2025-01-10\n"


def change(repo, chance):
    files = repo.git("ls-files").split()
    path, author = (
        chance.choice(files),
        chance.choice([ANA, BO, f"Cy {chance.random()} <cy@c.example>"]),
    )
    text = (repo.path / path).read_text().splitlines(keepends=True)
    text[(place := chance.randrange(len(text))) : place + chance.randrange(3)] = [
        f"{chance.random()}\n"
    ]
    moved = f"{chance.choice(['a', 'a/b', 'c'])}/f{chance.randrange(10**6)}.py"
    edits = chance.choice([{path: "".join(text)}, {path: None, moved: "".join(text)}])
    repo.commit(chance.choice(["fix: it", "feat: it"]), edits, author=author)


def merge(repo, chance):
    repo.git("switch", "-C", "side")
    change(repo, chance)
    repo.git("switch", "main")
    repo.commit("Add more", {f"d/n{chance.randrange(10**6)}.py": lines(6, str(chance.random()))})
    repo.git("-c", "merge.directoryRenames=false", "merge", "--no-edit", "side")


def force_push(repo, chance):
    repo.git("reset", "--hard", "HEAD~")
    change(repo, chance)


def begun(path, author):
    repo = Repo.create(path)
    files = {"a/one.py": lines(20, path.name), "c/two.py": lines(20, f"other {path.name}")}
    repo.commit(f"Begin {path.name}", files, author=author)
    return repo


def do(warehouse, *command):
    done = invoke(*command, "--warehouse", warehouse)
    assert done.exit_code == 0, done.output


@pytest.mark.parametrize("seed", [1, *(n for n in (2, 3))])
def test_incremental_runs_equal_a_fresh_one(seed, tmp_path):
    chance, steps, fresh = random.Random(seed), tmp_path / "steps.duckdb", tmp_path / "fresh.duckdb"
    (roster := tmp_path / "roster.csv").write_text(ROSTER)

    def grow_and_run(repo, first):
        for step in (first, *chance.choices([change, merge], k=2)):
            step(repo, chance)
        assert not profilehouse.run(warehouse=steps, repos=repo.path).failure

    # The repository that will be removed comes first, so the ids of its people hang on it.
    mistake, lantern, oil = (
        begun(tmp_path / name, author)
        for name, author in (("mistake", BO), ("lantern", ANA), ("oil", WICK))
    )
    mistake.commit(author=WICK)
    mistake.commit(author="Only Here <only@here.example>")
    lantern.commit(author=BO)
    grow_and_run(mistake, change)
    for repo, first in chance.sample([(lantern, merge), (oil, change)], k=2):
        grow_and_run(repo, first)
    do(steps, *MERGE)
    do(steps, "remove", "mistake", "--yes")
    do(steps, "roster", roster)
    fork = lantern.clone(tmp_path / "fork", remote="https://forge.example/ember/lantern")
    for repo, first in chance.sample([(fork, merge), (lantern, force_push)], k=2):
        grow_and_run(repo, first)

    profilehouse.run(warehouse=fresh, repos=[repo.path for repo in (oil, fork, lantern)])
    do(fresh, *MERGE)
    do(fresh, "roster", roster)
    # A merge is given as the reason for the identities that were known when it was made.
    assert rows_of(steps, "^evidence$") == rows_of(fresh, "^evidence$")
    for table in filter(grows_with_history, derived_tables().values()):
        rows = f"select * exclude (repo_key) from _parsed.{table.name} order by all"
        assert query(steps, rows) == query(fresh, rows), table.name
    assert dict(query(steps, "select repo, count(*) from commits group by repo")) == {
        name: int(repo.git("rev-list", "--count", "--no-merges", "HEAD"))
        for name, repo in (("local/lantern", lantern), ("ember/lantern", fork), ("local/oil", oil))
    }
    assert value(steps, "select count(*) from fact_commit where not is_counted") > 0
    assert query(steps, "select distinct name from affiliations where team = 'Lamps'") == [
        ("Ana Quill",)
    ]
