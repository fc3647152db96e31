"""The report answers a manager's questions as the commands do, and shows what they rest on."""

import json
import re
from pathlib import Path

import pytest
from running import invoke, query
from sites import WebPage, assert_all_linked, titled
from works import PASSWORD

import profilehouse
from profilehouse import reporting
from profilehouse.queries.handover import handover
from profilehouse.queries.losses import losses_in
from profilehouse.queries.repo_profile import repo_profiles


def shown(works, name):
    return WebPage(works.site / f"{name}.html")


def person(works, name):
    return shown(works, f"people/{works.ids[name]}")


def test_the_reports_package_holds_no_sql():
    for file in Path(reporting.__file__).parent.glob("*.py"):
        assert not re.search(r"\.execute\(|records_of|\bselect .* from\b", file.read_text()), file


def test_forge_links_have_no_credentials_and_all_others_stay_in_the_site(works):
    assert_all_linked(works.site, forges=["https://github.com/acme/kiln"])
    shas = query(works.warehouse, "select sha from commits where organization = 'acme.example'")
    links = titled(works.site / "organizations", "acme.example").links
    assert {f"https://github.com/acme/kiln/commit/{sha}" for (sha,) in shas} & set(links)
    assert [
        file for file in works.site.rglob("*.*") if PASSWORD.encode() in file.read_bytes()
    ] == []


def test_risk_leads_with_the_largest_folder_that_nobody_knows_and_skips_tiny_ones(works):
    risk = shown(works, "risk")
    ((folder, lines, repo, commits, best),) = risk.tables[0][1:]
    assert (folder, lines, repo, commits) == ("old/", "132", "acme/kiln", "0")
    assert best == "Ana Quill" + "12 co-authored commits, the last in Dec 2021"
    assert "tiny/" not in risk.text
    assert ["Reviewing in acme/kiln", "Eve Stone", "10 of 10", "Nobody"] in risk.rows


def test_ai_names_who_directs_it_and_gives_no_figures_for_a_difference_within_chance(works):
    ai = shown(works, "ai")
    assert ai.table("Name") == [["Ana Quill", "2", "2", "14.3%", "Devin"]]
    assert "2 of 40 , and an agent wrote 2 of those" in ai.text
    assert (
        "Too few commits to tell whether work with AI is reverted or rewritten more often"
        in ai.text
    )
    assert "against" not in ai.text


def test_experts_of_a_repository_include_those_who_only_review_there(works):
    options = ("--repo", "kiln", "--format", "json", "--warehouse", works.warehouse)
    found = [json.loads(invoke("experts", term, *options).stdout) for term in ("pandas", "panda")]
    assert [one["name"] for one in found[0]] == ["Ana Quill", "Eve Stone", "Aaron Abel"]
    assert found[0] == found[1]


def test_a_repositorys_ai_share_is_the_commands(works):
    told = invoke("repo", "kiln", "--format", "json", "--warehouse", works.warehouse).stdout
    share = f"{json.loads(told)['ai']['recent_pct']:.1f}%"
    assert shown(works, "ai").table("Repository", "Last year")[0][:2] == ["acme/kiln", share]


def test_organizations_are_ranked_by_the_last_year_and_unconfirmed_ones_come_after(works):
    ranked = [row[:2] for row in shown(works, "organizations").table("Organization")]
    assert ranked[:3] == [["acme.example", "16"], ["bigco.example", "2"], ["oldco.example", "0"]]
    assert ["zq7.example Unconfirmed", "2"] in ranked[3:]
    overview = shown(works, "index").text
    assert "known for 100.0% of them. acme.example 16 bigco.example 2 " in overview


def test_an_organization_says_what_it_did_lately(works):
    acme = titled(works.site / "organizations", "acme.example").text
    assert "16 commits by 2 people, after 0 the year before" in acme
    assert "What mattered most Cached the groups" in acme
    gone = titled(works.site / "organizations", "oldco.example").text
    assert "No commit is known in that time. The last was in Dec 2021." in gone


def test_an_organization_claims_no_key_person_whose_work_there_was_for_another(works):
    sql = """
        select organization from key_people inner join contributors using (contributor_id, name)
        where name = 'Bo Marsh'
    """
    assert query(works.warehouse, sql) == [("bigco.example",)]
    for name in ("bigco.example", "tide.example"):
        assert "Bo Marsh a key person" not in titled(works.site / "organizations", name).text
    assert "Zoë Brandtø a key person" in titled(works.site / "organizations", "zq7.example").text


@pytest.mark.parametrize("fixture", ["works", "town"])
def test_what_is_lost_with_each_person_is_what_handover_says(fixture, request):
    found = request.getfixturevalue(fixture)
    with profilehouse.connect(getattr(found, "warehouse", found)) as connection:
        ids = [key for (key,) in connection.execute("select repo_id from repo_risk").fetchall()]
        losses = losses_in(connection, repo_profiles(connection, ids).values())
        assert losses
        for key, loss in losses.items():
            told = handover(connection, [key])
            assert (loss.code, loss.duties) == (told.code, told.duties)


def test_a_person_has_their_hand_over_and_dated_collaborators_the_recent_first(works):
    ana = person(works, "Ana Quill")
    assert ["Releasing in acme/kiln", "2 of 2", "No credible successor"] in ana.rows
    assert re.search(
        "Eve Stone 10 commits until Oct 2025 .*Di Fenn .*12 commits until Dec 2021", ana.text
    )


def test_a_repository_shows_its_duties_and_declared_owners(works):
    kiln = shown(works, f"repos/{works.ids['acme/kiln']}")
    assert "Releasing 2 releases in its last year Ana Quill 2" in kiln.text
    first = kiln.table("Path")[0]
    assert first[:2] == ["old", "Cy Reed"] and first[2].startswith("Is no longer active")
    assert kiln.table("Period")[0][:2] == ["2021 Q1", "100.0%"]
    assert "tide.example" not in next(row for row in kiln.rows if row[0] == "Period")
    assert "Elephant factor Unknown" not in kiln.text


def test_a_narrowed_report_lists_only_its_peoples_commits(works, tmp_path):
    invoke("report", tmp_path, "--contributor", "Aaron", "--warehouse", works.warehouse)
    logs = "".join(file.read_text() for file in tmp_path.glob("commits/*"))
    assert "Tidy a frame" in logs
    assert "row group" not in logs
    assert "Ana Quill" not in (tmp_path / "assets/commits-index.js").read_text()
