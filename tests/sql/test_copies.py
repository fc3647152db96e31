"""Copies of a history count once, and one change made in strangers counts in each."""

import duckdb
import polars as pl
import pytest

from profilehouse.warehouse.scripts import script


def copies(**repos):
    """A commit is `id:subject:file=contents,...`. Its author and time follow from its subject."""
    rows = []
    for number, (repo, history) in enumerate(repos.items()):
        for position, commit in enumerate(history.split()):
            sha, subject, listed = commit.split(":")
            files = [file.split("=") for file in listed.split(",") if file]
            names = [path.rpartition("/")[2] for path, _ in files]
            rows.append((number, repo, sha, position, subject, f"{subject}{names}", files))
    names = ["repo_id", "repo_key", "sha", "position", "message", "commit_key", "files"]
    db = duckdb.connect()
    db.register("given", pl.DataFrame(rows, names, orient="row"))
    db.execute("""
        create schema _kept;
        create view read_repos as select distinct repo_id, repo_key from given;
        create view _kept.repo_ids as select repo_id, repo_key as lower_repo from read_repos;
        create view _kept.reading_commits as
        select * exclude (repo_id), false as is_merge, hash(message) as authored_at from given;
        create view _kept.reading_commit_people as
        select repo_key, sha, 'author' as credit, message[1] as identity_key from given;
        create view _kept.reading_identities as
        select distinct
            repo_key, identity_key, identity_key as name,
            concat(identity_key, nullif(repo_key = 'public', false)) as address_key
        from _kept.reading_commit_people;
        create view _kept.reading_file_changes as
        select repo_key, sha, file[1] as path, file[2] as new_blob, null as old_blob
        from given, unnest(files) as listed (file);
    """)
    found = db.sql(script("staging/copies")).select("sha, original_sha").order("sha").fetchall()
    return " ".join(f"{sha}>{original}" for sha, original in found)


WHOLE = "1:a1:libs/w.py=1 2:b1:libs/w.py=2,key=1 3:a2:key=2"


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        pytest.param("1:a1:libs/w.py=1 x:c1:c.py=1", "1>1", id="a fork"),
        pytest.param("1:a1:libs/w.py=1 x:a2:key=9", "1>1 x>3", id="a fork with a cherry-pick"),
        pytest.param("x:a1:w.py=1 y:b1:w.py=2", "x>1 y>2", id="a published folder"),
        pytest.param("x:a1:w.py=1", "x>1", id="a folder with one commit"),
        pytest.param("x:a1:w.py=1 y:b1:w.py=2 z:a2:", "x>1 y>2 z>3", id="a cleaned copy"),
        pytest.param(
            "v:c1:c=1 w:c2:c=2 x:a1:w.py=1 y:b1:w.py=2", "1>x 2>y", id="taken into a larger one"
        ),
        pytest.param("x:c1:c.py=1 y:a2:key=2", "", id="one scripted change"),
        pytest.param("x:c1:c.py=1 y:b1:libs/w.py=2,key=1 z:a2:key=2", "", id="mostly scripted"),
        pytest.param("x:a1:libs/w.py=1 y:c1:c.py=1", "", id="started by one script"),
        pytest.param("x:a1:libs/w.py=8 y:b1:w.py=9", "", id="the same words for other work"),
    ],
)
def test_only_repositories_that_share_a_history_have_copies(other, expected):
    assert copies(lamp=WHOLE, wick=other) == expected


def test_an_export_with_a_start_of_its_own_is_known_by_its_several_authors():
    whole = "0:d1:d=1 1:a1:w=1,e=1 2:b1:w=2 3:c1:w=3 4:d2:d=2"
    assert copies(lamp=whole, wick="s:e1:e=0 x:a1:w=1 y:b1:w=2 z:c1:w=3") == "x>1 y>2 z>3"


def test_a_stretch_that_was_moved_is_a_copy_but_scattered_changes_are_not():
    def own(repo, start, count=30):
        return " ".join(f"{repo}{n}:d{repo}{n}:d={n}" for n in range(start, start + count))

    whole = f"{own('l', 0, 100)} 1:a1:w=1 2:b1:w=2 3:c1:w=3"
    moved = f"{own('w', 0)} x:a1:w=1 y:b1:w=2 z:c1:w=3 {own('w', 30)}"
    assert copies(lamp=whole, wick=moved) == "x>1 y>2 z>3"
    scattered = f"{own('w', 0)} x:a1:w=1 y:b1:w=2 {own('w', 30)} z:c1:w=3"
    assert copies(lamp=whole, wick=scattered) == ""


def test_a_copy_may_be_published_under_other_addresses():
    assert copies(lamp=WHOLE, public="x:a1:w.py=1 y:b1:w.py=2") == "x>1 y>2"


def test_of_two_with_the_same_commits_the_original_has_more_files():
    assert copies(a="x:a1:w=1 y:b1:w=2", b="1:a1:w=1 2:b1:w=2,key=1") == "x>1 y>2"
