"""Tags and declared owners, from the clone to the tables that are derived from them."""

import codecs

import polars as pl
import pytest
from repositories import BO, Repo, facts_of, reading_of

from profilehouse.schemas.git.reading import SINCE_VERSION_2
from profilehouse.sources.git.reading_files import read_reading, write_reading
from profilehouse.transforms.git.derivation import Derivation
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.transforms.people.redaction import redacted

CY = "Cy Reed <7+CyR@users.noreply.github.com>"
FILES = ["a.py", "docs/a.md", "docs/deep/b.md", "lib/docs/c.md", "lib/x y.c", "lib/net/n.c"]


def governed(repo, name, content):
    """Each file's declared accounts."""
    repo.commit(files=dict.fromkeys(FILES, "text\n") | {name: content})
    tables = Derivation(reading_of(repo))
    found = tables["owned_files"].join(tables["owners"], on=["source", "line"])
    rows = found.drop_nulls("account").group_by("path").agg(pl.col("account").sort())
    return {path: " ".join(accounts) for path, accounts in rows.rows() if path in FILES}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("docs/ @d", dict.fromkeys(FILES[1:4], "@d")),
        ("/docs @d # not @e", dict.fromkeys(FILES[1:3], "@d")),
        ("docs/* @d", {"docs/a.md": "@d"}),
        ("net/n.c @d\n!a.py @d\n[ab].py @d,", {}),
        ("**/deep @d\nlib/x\\ y.c @e", {"docs/deep/b.md": "@d", "lib/x y.c": "@e"}),
        ("*.md @d\n/docs/ @e @o/f\n/docs/deep/", {FILES[1]: "@e @o/f", FILES[3]: "@d"}),
        (codecs.BOM_UTF8 + b"/a.py\t@d\r\n", {"a.py": "@d"}),
        ("/a.py @d\r\n".encode("utf-16"), {"a.py": "@d"}),
    ],
)
def test_codeowners_by_the_rules_of_github(repo, content, expected):
    repo.write({"docs/CODEOWNERS": "* @never"})
    assert governed(repo, ".github/CODEOWNERS", content) == expected


def test_each_section_of_gitlab_has_its_own_last_pattern_defaults_and_exclusions(repo):
    content = (
        "net/n.c @n\n[Docs][2] @d\n*.md\n!/docs/deep/\n^[Code]\n/lib/ @c\n[DOCS]\n/lib/**/*.md @e"
    )
    assert governed(repo, "CODEOWNERS", content) == {
        "docs/a.md": "@d",
        "lib/docs/c.md": "@c @e",
        "lib/net/n.c": "@c @n",
        "lib/x y.c": "@c",
    }


def test_every_entry_of_maintainers_counts(repo):
    content = (
        "\tF: lib/ all files below\n\nLIBRARY\nM:\tL <l@x.example> [@l]\nF:\tlib\nX:\tlib/docs/\n\n"
        "NET\nR: @n\nL: @list\nF: */net/*\nF: docs/*\n"
    )
    assert governed(repo, "MAINTAINERS", content) == {
        "docs/a.md": "@n",
        "lib/net/n.c": "@l @n",
        "lib/x y.c": "@l",
    }


@pytest.fixture(scope="module")
def tide(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("tide") / "tide")
    repo.commit("Begin", {"CODEOWNERS": "* @cyr @bo di@acme.example @stranger"})
    repo.git("tag", "-am", "First", "v1.0")
    repo.commit("Prepare tide 1.1.0", author=BO)
    repo.git("tag", "tide-1.1.0")
    repo.commit("Mend a typo", author=CY)
    for name in ("v1.2.0-rc.1", "wip", "nightly-1.2", "bo-marsh-0.1"):
        repo.git("tag", name)
    repo.git("tag", "tree-1.0", "HEAD^{tree}")
    repo.git("switch", "-c", "old", "v1.0")
    repo.commit("Release 1.0.1", author=BO)
    repo.git("tag", "v1.0.1")
    repo.git("switch", "main")
    return repo


def test_a_release_is_its_taggers_or_else_its_release_commits_authors(tide):
    tables = Derivation(reading_of(tide))
    names = dict(tables["identities"].select("identity_key", "name").rows())
    columns = ("tag", pl.coalesce("tagger_key", "preparer_key"), "is_prerelease")
    rows = tables["release_tags"].select(*columns).rows()
    assert {tag: (names.get(key), is_early) for tag, key, is_early in rows} == {
        "v1.0": ("Cam Mitter", False),
        "v1.0.1": ("Bo Marsh", False),
        "tide-1.1.0": ("Bo Marsh", False),
        "v1.2.0-rc.1": (None, True),
        "bo-marsh-0.1": (None, False),
    }


def test_a_login_is_found_by_a_no_reply_address_or_a_mailbox_and_no_address_is_kept(tide):
    reading = reading_of(tide)
    found = Derivation(reading)["owner_identities"].join(reading["identities"], on="identity_key")
    assert sorted(found.select("account", "name").rows()) == [
        ("@bo", "Bo Marsh"),
        ("@cyr", "Cy Reed"),
    ]
    assert "di@" not in str(facts_of(reading))


def test_a_forgotten_person_leaves_the_tags_and_the_owners(tide):
    reading = reading_of(tide)
    theirs = reading["identities"].filter(name="Bo Marsh")
    hashed = Erasures("salt", ()).hash(theirs["address_keys"][0][0])
    left = redacted(reading, Erasures("salt", [{"name": "", "name_words": 0, "keys": [hashed]}]))
    for sign in (theirs["identity_key"][0], "@bo", "bo-marsh"):
        assert sign in str(facts_of(reading))
        assert sign not in str(facts_of(left))
    assert left["owners"]["account"].drop_nulls().to_list() == ["@cyr", "@stranger"]


def test_a_reading_of_version_1_loads_and_the_next_one_equals_a_fresh_one(tide, tmp_path):
    fresh = reading_of(tide)
    heading = fresh["repository"].with_columns(version=1)
    write_reading(tmp_path / "reading", fresh | {"repository": heading})
    for table in SINCE_VERSION_2:
        (tmp_path / "reading" / f"{table.name}.parquet").unlink()
    old = read_reading(tmp_path / "reading")
    assert old["tags"].is_empty()
    assert facts_of(reading_of(tide, old)) == facts_of(fresh)


def test_a_new_tag_makes_a_reading_out_of_date(repo):
    repo.commit()
    before = reading_of(repo)["repository"]["digest"][0]
    repo.git("tag", "v1.0")
    assert reading_of(repo)["repository"]["digest"][0] != before
