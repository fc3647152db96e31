import html
import json
import os
import quopri
import zipfile
from urllib.parse import quote

import duckdb
import polars as pl
import pytest
from pages import cut_before, page
from repositories import ANA, Repo, lines
from running import invoke, query, save, value
from stored import everything_stored

import profilehouse
from profilehouse import write_readings
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.transforms.people.hashes import address_key

pytestmark = pytest.mark.slow

NAME = "Xanthe Quorrel"
LATER = {"2025-04": 3, "2025-03": (4, 1), "2025-01": (2, 1)}
HERS = page(NAME, repos=["xquorrel/dotfiles"], summary="Xanthe kept xquorrel/dotfiles tidy.")


def rejected(text):
    """It is kept, since it could be a page, but has too little of one to load."""
    return f"PROFILE\n{text}"


def colleague(name):
    members, summary = ("Tam Orrery", NAME, "Xanthe Other"), "Paired with Quorrel, Xanthe."
    return page(name, organization="quill.example", members=members, summary=summary)


@pytest.fixture
def forget(inbox, warehouse):
    save(
        inbox,
        xanthe_quorrel=HERS,
        ivo=colleague("Ivo Brand"),
        notes=rejected(f"Ask {NAME.upper()} later."),
    )
    save(inbox, cut=cut_before(colleague("Una Weld"), "ber\nXanthe Other"))
    profilehouse.run(inbox, warehouse)
    her_id = value(warehouse, "select contributor_id from contributors where name = ?", NAME)
    return lambda *flags: invoke("forget", her_id, *flags, "--warehouse", warehouse)


def test_without_yes_it_only_shows_what_it_would_remove(forget, warehouse):
    asked = forget()
    assert (asked.exit_code, NAME in asked.stdout, "--yes" in asked.stderr) == (1, True, True)
    assert value(warehouse, "select count(*) from contributors") == 3


def test_nothing_of_the_person_is_left_in_rows_or_bytes(forget, warehouse):
    rows, stored = everything_stored(warehouse)
    assert ("quorrel" in rows, b"quorrel" in stored) == (True, True)
    assert forget("--yes").exit_code == 0
    for _ in range(2):
        rows, stored = everything_stored(warehouse)
        assert ("quorrel" in rows, b"quorrel" in stored) == (False, False)
        assert query(warehouse, "select member_name from network_members order by position") == [
            ("Tam Orrery",),
            (None,),
            ("Xanthe Other",),
        ]
        assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0


def test_it_lasts_for_the_same_page_later_ones_and_cut_ones(forget, inbox, warehouse):
    forget("--yes")
    assert profilehouse.run(inbox, warehouse).run_id is None

    later = page(NAME, LATER, repos=["xquorrel/dotfiles"])
    # Cut before March, this one has a month in common only with the later one.
    latest = page(NAME, LATER | {"2025-01": (30, 1), "2025-06": 1}, repos=["xquorrel/dotfiles"])
    save(inbox, copy=HERS, later=later, start=cut_before(HERS, "Bugs\n0"))
    save(inbox, latest=cut_before(latest, "March"))
    save(inbox, friend=colleague("Bo Linden"), more=rejected(f"{NAME}, again"))
    summary = profilehouse.run(inbox, warehouse)
    assert (summary.forgotten, summary.loaded, summary.rejected) == (4, 1, 1)
    rows, stored = everything_stored(warehouse)
    assert ("quorrel" in rows, b"quorrel" in stored) == (False, False)


def test_a_different_person_of_the_same_name_still_loads(forget, inbox, warehouse):
    forget("--yes")
    other_repo = page(NAME, repos=["ember/forge"])
    other_time = page(NAME, {"2023-05": 8}, repos=["xquorrel/dotfiles"])
    assert profilehouse.run(save(inbox, a=other_repo, b=other_time), warehouse).loaded == 2
    assert (
        value(warehouse, "select min(contributor_id) from contributors where name = ?", NAME) == 4
    )


def test_a_later_capture_under_another_name_is_known_by_its_url(inbox, warehouse):
    for name in (NAME, "X. Renamed"):
        row = {"text": page(name), "url": "https://profiles.example/xquorrel"}
        (inbox / "crawl.jsonl").write_text(json.dumps(row))
        summary = profilehouse.run(inbox, warehouse)
        invoke("forget", 1, "--yes", "--warehouse", warehouse)
    assert summary.forgotten == 1
    assert query(warehouse, "select status from source_files") == [("forgotten",)]


def test_it_names_what_it_does_not_reach_and_deletes_only_her_own_files(
    forget, inbox, warehouse, tmp_path
):
    with zipfile.ZipFile(inbox / "mixed.zip", "w") as archive:
        archive.writestr("hers.txt", HERS)
        archive.writestr("his.txt", page("Bo Linden"))
    profilehouse.run(save(inbox, reused=HERS), warehouse)
    save(inbox, reused=page("Someone New"))
    profilehouse.export(tmp_path / "out", warehouse)
    with duckdb.connect(warehouse) as db:
        db.execute("create table mine as select 7 as n; create macro twice(n) as n * 2")

    done = forget("--yes", "--delete-files")
    for named in ("mixed.zip", "reused.txt", "ivo.txt", "notes.txt", str(tmp_path / "out")):
        assert named in done.stdout
    assert "your own tables" in done.stderr
    left = {file.name for file in inbox.iterdir()}
    assert left == {"mixed.zip", "reused.txt", "ivo.txt", "notes.txt", "cut.txt"}
    assert value(warehouse, "select twice(n) from mine") == 14


def test_a_namesakes_url_keeps_them_and_her_url_takes_even_a_rejected_page(inbox, warehouse):
    def crawl(name, **texts):
        rows = [
            {"url": f"https://p.example/{url[:4]}", "text": text} for url, text in texts.items()
        ]
        (inbox / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return profilehouse.run(inbox, warehouse)

    hers = page(NAME, {"2025-01": 2, "2025-02": 1})
    crawl("a", hers=hers, hers_cut=cut_before(hers, "Overall"), twin=page(NAME, {"2025-01": 9}))
    invoke("forget", 1, "--yes", "--warehouse", warehouse)
    assert crawl("b", twin=page(NAME, {"2025-01": 9, "2025-02": 4})).loaded == 1
    assert value(warehouse, "select commits from contributors") == 13
    assert "p.example/hers" not in everything_stored(warehouse)[0]


def test_a_name_is_blanked_where_it_is_written_without_spaces(inbox, warehouse):
    save(
        inbox,
        a=page("林晓溪"),
        b=page(NAME),
        notes=rejected("昨日林晓溪は来た"),
        XantheQuorrel="<html><body>",
    )
    profilehouse.run(inbox, warehouse)
    for contributor_id in (1, 2):
        invoke("forget", contributor_id, "--yes", "--warehouse", warehouse)
    rows, _ = everything_stored(warehouse)
    assert ("林晓溪" in rows, "quorrel" in rows) == (False, False)


ESCAPES = {
    "json": json.dumps,
    "json twice": lambda text: json.dumps(json.dumps(text)),
    "python": ascii,
    "html": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "address": quote,
    "mail": lambda text: quopri.encodestring(text.encode()).decode(),
}


@pytest.mark.parametrize("escape", ESCAPES)
@pytest.mark.parametrize("name", ["Zoë O'Quorrel", "林晓溪", "𠮷田 花"])
def test_a_name_is_found_however_it_is_escaped(name, escape):
    words = len(name.replace("'", " ").split()) + 2
    plain = Erasures("salt", ()).hash(
        name.replace("ë", "e").replace("'", "").replace(" ", "").lower()
    )
    erasures = Erasures("salt", [{"name": plain, "name_words": words, "keys": []}])
    assert erasures.is_named_in(ESCAPES[escape](f"PROFILE\n{name}\nOverall"))
    assert not erasures.is_named_in(ESCAPES[escape](f"PROFILE\n{name[:-1]}\nOverall"))


def test_an_interrupted_deletion_is_finished_by_running_it_again(
    forget, inbox, warehouse, monkeypatch
):
    def unlink(path, real=os.unlink, **options):
        if "xanthe" in str(path):
            raise KeyboardInterrupt
        real(path, **options)

    with monkeypatch.context() as patched:
        patched.setattr(os, "unlink", unlink)
        assert forget("--yes", "--delete-files").exit_code == 1
    assert value(warehouse, "select count(*) from contributors") == 2
    assert forget("--yes", "--delete-files").exit_code == 0
    assert not (inbox / "xanthe_quorrel.txt").exists()
    assert b"quorrel" not in everything_stored(warehouse)[1]
    assert forget("--yes", "--delete-files").exit_code == 1


def test_forgetting_reaches_the_readings_and_leaves_her_commits_as_nobodys(tmp_path, warehouse):
    her, team = f"{NAME} <xq@quorrel.example>", "dev@acme.example"
    repo = Repo.create(tmp_path / "lantern")
    repo.commit("Hide my secret", {"lamp.py": lines(30)}, author=her, coauthors=[ANA])
    repo.commit("Thank xanthe  quorrel", {"wick.py": lines(10, "wick")}, coauthors=[her])
    repo.commit("From the team", {}, author=f"{NAME} <{team}>")
    repo.commit("Also from the team", {}, author=f"Bo Marsh <{team}>")
    write_readings([repo.path], out := tmp_path / "out")
    her_file = f"{address_key('xq@quorrel.example')[:16]}.json"
    (old_profile := next(out.glob("[!.]*")) / her_file).write_text(NAME)
    profilehouse.run(out, warehouse, repos=[repo.path])
    (own_reading,) = warehouse.parent.glob("*.git/*/reading")

    def holds_her(folder):
        tables = [pl.read_parquet(file).rows() for file in folder.glob("*.parquet")]
        return "quorrel" in repr(tables).lower()

    assert (holds_her(own_reading), "secret" in everything_stored(warehouse)[0]) == (True, True)
    assert invoke("forget", "Xanthe", "--yes", "--warehouse", warehouse).exit_code == 1
    done = invoke(
        "forget", "xq@quorrel.example", "--yes", "--delete-files", "--warehouse", warehouse
    )
    assert (done.exit_code, holds_her(own_reading), holds_her(next(out.glob("*/reading")))) == (
        0,
        False,
        False,
    )
    assert not old_profile.exists()

    repo.commit("Another secret", {}, author="Quorrel, Xanthe <new@elsewhere.example>")
    other = Repo.create(tmp_path / "wick")
    other.commit("A third secret", author="xq <xq+git@quorrel.example>", date="2025-02-01T00:00Z")
    other.commit("Merge xanthe-quorrel/wick", date="2025-02-02T00:00Z")
    profilehouse.run(warehouse=warehouse, repos=[repo.path, other.path])
    write_readings([repo.path], out)
    profilehouse.run(out, warehouse)
    rows, stored = everything_stored(warehouse)
    assert ("quorrel" in rows, "secret" in rows, b"quorrel" in stored) == (False, False, False)
    assert not holds_her(own_reading)
    assert query(warehouse, "select name, subject from commits order by authored_at") == [
        (None, None),
        ("Ana Quill", "Thank [forgotten]"),
        (None, None),
        ("Bo Marsh", "Also from the team"),
        (None, None),
        (None, None),
        ("Ana Quill", "Merge [forgotten]/wick"),
    ]
    share = "select lines, lines_pct from area_people where area = '' and name = 'Ana Quill'"
    assert (10, 25) in query(warehouse, share)
