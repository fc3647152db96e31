"""The report shows the summaries, the digest and the reviews that the commands give."""

import json
import shutil

import duckdb
import pytest
from running import invoke, query, value
from sites import WebPage, assert_all_linked, titled

from profilehouse.reporting.sentences import prose
from profilehouse.wording import duration


def answer(warehouse, *command):
    return json.loads(invoke(*command, "--format", "json", "--warehouse", warehouse).stdout)


def test_a_summary_is_its_sentences_and_its_links_add_no_words(works):
    ana = titled(works.site / "people", "Ana Quill")
    summary = value(works.warehouse, "select summary from contributors where name = 'Ana Quill'")
    assert summary in ana.text
    sql = "select count(*) from sentences where name = 'Ana Quill' and evidence_commits > 0"
    assert sum("sentence=" in link for link in ana.links) == value(works.warehouse, sql) > 0


def test_backticks_mark_code_and_nothing_else_is_markup():
    assert prose("Added `Vec<T>` & <b>") == "Added <code>Vec&lt;T&gt;</code> &amp; &lt;b&gt;"


def test_a_models_text_says_so_and_keeps_the_facts_behind_it(works, tmp_path):
    warehouse = shutil.copy(works.warehouse, tmp_path)
    plain = value(warehouse, "select summary from contributors where name = 'Ana Quill'")
    with duckdb.connect(warehouse) as connection:
        rewrite = "insert into _kept.rewrites (facts_hash, model, rewritten) values (md5(?), ?, ?)"
        connection.execute(rewrite, [plain, "tiny", "Ana keeps the store."])
    invoke("report", tmp_path / "site", "--contributor", "Ana Quill", "--warehouse", warehouse)
    shown = titled(tmp_path / "site/people", "Ana Quill").text
    assert f"Ana keeps the store. Rewritten by tiny, from these facts {plain}" in shown


def test_the_digest_is_the_commands(works):
    told, digest = answer(works.warehouse, "digest"), WebPage(works.site / "digest.html")
    commits = [f"{told[period]['credited_commits']}" for period in ("figures", "earlier")]
    assert digest.table("Figure")[0] == ["Commits", *commits]
    pieces = told["built"] + told["fixed"]
    assert pieces and all(piece["sentence"].removesuffix(".") in digest.text for piece in pieces)
    assert sum("sha=" in link for link in digest.links) == len(pieces)


@pytest.mark.slow
def test_reviews_are_the_commands_and_unknown_without_a_forge(demo, works):
    site = demo.with_suffix(".duckdb.report")
    flow = answer(demo, "repo", "tidewater/beacon")["reviews"]["recent"]
    beacon = titled(site / "repos", "tidewater/beacon ·")
    waits = [duration(flow[f"{kind}_hours_to_first_review"]) for kind in ("median", "p90")]
    assert ["A first review", *waits] in beacon.rows
    sql = "select number from waiting_requests where waits_for != 'decision' and not is_bot"
    waiting = {f"#{number}" for (number,) in query(demo, sql)}
    assert {row[0].split()[0] for row in beacon.table("Waiting for a review")} == waiting
    assert f"Waiting for a review {len(waiting)} of" in WebPage(site / "index.html").text
    assert "their waits are unknown" in titled(works.site / "repos", "acme/kiln").text
    assert "Waiting for a review" not in WebPage(works.site / "index.html").text


@pytest.mark.slow
def test_a_report_can_be_of_a_team_that_reviews_or_of_somebody_who_only_does(demo, tmp_path):
    for narrowing in (("--team", "Core"), ("--contributor", "Odalys Fenwick")):
        assert invoke("report", tmp_path, *narrowing, "--warehouse", demo).exit_code == 0
        assert_all_linked(tmp_path, ["https://forge.example/"])
