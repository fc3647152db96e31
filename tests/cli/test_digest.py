import json

import pytest
from running import invoke, query

import profilehouse


def digest(warehouse, *words):
    return invoke("digest", *words, "--warehouse", warehouse)


def test_a_digest_tells_a_period_beside_the_one_before(lantern):
    lines = digest(lantern, "--until", "2025-Q4", "--repo", "ACME/*").stdout.splitlines()
    assert lines[0] == "# acme/lantern: Q4 2025"
    assert {
        "1 person made 6 commits, against 7 in the period before (Q3 2025). A figure in brackets "
        "is of that period. Bots are left out.",
        "| Commits that declare AI | 0% | 14% |",
        "- Added a bright mode (Ana Quill).",
        "Released: lantern v2.0.0.",
        "| Ana Quill | 6 (0) |",
        "Regulars who went quiet: Bo Marsh (last work on 2025-09-01).",
        "- Only Ana Quill knows modes/ in acme/lantern (600 lines), which is new.",
    } <= set(lines)


def test_a_newcomer_is_new_once(lantern):
    march = profilehouse.digest(until="2025-03", warehouse=lantern)
    assert [one.name for one in march.newcomers] == ["Eli Stone"]
    assert [one.sentence for one in march.fixed] == ["Fixed slipping hooks.", "Fixed rusty hooks."]
    assert (march.figures.merges, march.figures.opened_requests) == (3, None)
    assert profilehouse.digest(until="2025-08", warehouse=lantern).newcomers == []


def test_the_default_is_the_last_whole_month_and_json_is_the_record(lantern):
    shown = json.loads(digest(lantern, "--format", "json").stdout)
    assert shown["span"] == {"since": "2025-12-01", "until": "2025-12-31"}
    assert shown == profilehouse.digest(warehouse=lantern).model_dump(mode="json")


def test_an_organization_has_only_its_peoples_work(lantern):
    found = profilehouse.digest("2025", warehouse=lantern, orgs="cedar.example")
    assert (found.figures.credited_commits, found.carriers[0].name) == (3, "Eli Stone")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--repo", "birch/*"), 'No repository matches "birch/*"'),
        (("--team", "it's {odd}"), "has no team"),
        (("--org", "cedar.exampel"), "Nearest: cedar.example"),
    ],
)
def test_what_matches_nothing_is_an_error(lantern, words, message):
    done = digest(lantern, *words)
    assert (done.exit_code, message in done.stderr) == (1, True)


def test_a_team_has_only_its_peoples_work(full_warehouse):
    teams = """
        select team, list(distinct contributor_id) from affiliations
        where team is not null group by team order by team
    """
    for team, members in query(full_warehouse, teams):
        found = profilehouse.digest("2000", warehouse=full_warehouse, teams=team.upper())
        if found.carriers:
            assert {one.contributor_id for one in found.carriers} <= set(members)
            return
    pytest.fail("No team has any work.")


def test_those_who_went_quiet_are_the_drifting_contributors(town):
    found = profilehouse.digest("2000", warehouse=town)
    sql = """
        select contributor_id from drifting_contributors
        inner join person_status using (contributor_id)
        where source = 'git' and not has_history_ended
    """
    drifting = query(town, sql)
    assert drifting and set(drifting) == {(one.contributor_id,) for one in found.quiet}


def test_experts_can_be_pasted(lantern):
    shown = invoke("experts", "python", "--format", "markdown", "--warehouse", lantern).stdout
    assert shown.startswith("# Who knows python\n")
    assert "| Person | Employer | Why |" in shown and "| Ana Quill |" in shown
