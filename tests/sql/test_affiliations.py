"""Dated organizations, rosters and the AI views, on one invented history."""

import shutil
from datetime import date

import duckdb
import pytest
from pages import page
from repositories import ANA, BO, Repo
from running import invoke, query, save

import profilehouse
from profilehouse.errors import ProfilehouseError
from profilehouse.queries.teams import team_members
from profilehouse.warehouse.roster import forget_roster_rows

AT_HOME = "Ana Quill <aquill@gmail.com>"
AT_CEDAR = "Ana Quill <ana@us.cedar.example>"
CY = "Cy Moor <7+cymoor@users.noreply.github.com>"
AGENT = "devin-ai-integration[bot] <1+devin-ai-integration[bot]@users.noreply.github.com>"
MAILMAP = f"""
{AT_CEDAR} <ana@acme.example>
{AT_CEDAR} <aquill@gmail.com>
{CY} <cy@birch.example>
{BO} <bo@wick.example>
"""
ANAS_COMMITS = """
    select month(month), organization from commits
    where credited_id = (select contributor_id from contributors where name = 'Ana Quill')
    order by authored_at
"""
BY_ADDRESS = [
    (1, "acme.example"),
    (2, "acme.example"),
    (3, "acme.example"),
    (4, None),
    (5, "cedar.example"),
    (6, "cedar.example"),
    (7, "cedar.example"),
]


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    folder = tmp_path_factory.mktemp("affiliations")
    repo = Repo.create(folder / "lantern")
    repo.write({".mailmap": MAILMAP})
    for month in (1, 2, 3):
        repo.commit(author="Bo Marsh <bo@wick.example>", date=f"2019-0{month}-10T12:00:00Z")
        repo.commit(author=BO, date=f"2019-0{month}-15T12:00:00Z")
    for month, author in enumerate([ANA, AT_HOME, ANA, AT_HOME, AT_CEDAR, AGENT, AT_HOME], 1):
        coauthors = [AT_CEDAR] * (author == AGENT)
        repo.commit(author=author, date=f"2025-{month:02}-15T12:00:00Z", coauthors=coauthors)
    signed = "Trim the wick\n\nMade-with: Cursor\nSigned-off-by: Cy Moor <cy@birch.example>"
    repo.commit(signed, author=CY, date="2025-06-20T12:00:00Z")
    repo.commit(author="Di Fenn <di@gmail.com>", date="2025-06-21T12:00:00Z")
    repo.commit(author="Di Fenn <di@gmail.com>", date="2025-06-22T12:00:00Z")
    namesakes = {"a": page("Ivo Brand"), "b": page("Ivo Brand", {"2023-06": 9}, ["wick/yarn"])}
    profilehouse.run(save(folder / "pages", **namesakes), folder / "w.duckdb", repos=[str(repo)])
    return folder / "w.duckdb"


@pytest.fixture(scope="module")
def rostered(history, tmp_path_factory):
    folder = tmp_path_factory.mktemp("roster")
    warehouse = shutil.copy(history, folder)
    (folder / "staff.csv").write_text(
        "Name,Email,Login,Organization,Team,Start,End\n"
        "A. Q.,AQuill@gmail.com,,dune.example,Glass,2025-03,2025-04\n"
        ",ana@acme.example,,,Wicks,2025-05,\n"
        ",,@CyMoor,,Wicks,,\n"
        '"Fenn, Dí",hidden.mailbox@dune.example,,dune.example,,,\n'
        "Ivo Brand,,,dune.example,Wicks,,\n"
        "Una Weld,,,dune.example,Glass,,\n"
        "Bo Marsh,one@dune.example,,dune.example,,,\n"
        "Bo Marsh,two@dune.example,,dune.example,,,\n",
        encoding="utf-8",
    )
    result = invoke("roster", folder / "staff.csv", "--warehouse", warehouse)
    assert result.exit_code == 0, result.output
    return warehouse, result.stdout


def test_a_commit_counts_for_the_employer_of_its_time_whatever_mailmap_says(history):
    assert query(history, ANAS_COMMITS) == BY_ADDRESS
    sql = """
        select organization, people, commits, agent_commits, inferred_commits
        from organization_repos where source = 'git' order by all
    """
    assert query(history, sql) == [
        ("acme.example", 1, 3, 0, 1),
        ("birch.example", 2, 6, 0, 3),
        ("cedar.example", 1, 2, 1, 1),
        (None, 3, 4, 0, 0),
    ]


def test_a_domain_that_one_person_uses_beside_their_employers_is_private(history):
    sql = "select distinct organization from affiliations where name = 'Bo Marsh'"
    assert query(history, sql) == [("birch.example",)]


def test_those_who_left_still_count_for_their_time(history):
    sql = "select organization, people, current_people, commits, last_month from organizations"
    assert ("acme.example", 1, 0, 3, date(2025, 3, 1)) in query(history, sql)
    sql = """
        select commits from organization_months
        where organization = 'acme.example' and month between '2025-03-01' and '2025-05-01'
        order by month
    """
    assert query(history, sql) == [(1,), (0,), (0,)]


def test_affiliations_give_the_periods(history):
    sql = """
        select organization, month(first_month), month(last_month), source
        from affiliations where name = 'Ana Quill' order by first_month
    """
    assert query(history, sql) == [("acme.example", 1, 3, "git"), ("cedar.example", 5, 7, "git")]


def test_organizations_add_up_to_the_people(history, rostered):
    for warehouse in (history, rostered[0]):
        people = query(warehouse, "select sum(commits) from contributors where not is_bot")
        assert query(warehouse, "select sum(commits) from organizations") == people


def test_the_share_of_ai_is_given_by_tool_and_for_every_month(history):
    sql = """
        select ai_tool, commits, assisted_commits, authored_commits, commits_pct
        from ai_activity order by all
    """
    assert query(history, sql) == [("Cursor", 1, 1, 0, 25.0), ("Devin", 1, 0, 1, 25.0)]
    assert query(history, "select sum(ai_commits), sum(commits) from ai_share") == [(2, 16)]


def test_a_roster_outranks_addresses_within_its_dates(rostered):
    expected = [(month, "dune.example" if month in (3, 4) else org) for month, org in BY_ADDRESS]
    assert query(rostered[0], ANAS_COMMITS) == expected
    sql = "select name, organization, organization_source from contributors where source = 'git'"
    assert set(query(rostered[0], f"{sql} and not is_bot")) == {
        ("Ana Quill", "cedar.example", "git"),
        ("Bo Marsh", "birch.example", "git"),
        ("Cy Moor", "birch.example", "git"),
        ("Di Fenn", "dune.example", "user"),
    }


def test_rows_that_match_nobody_or_several_are_reported(rostered):
    _, output = rostered
    assert "4 of 8 rows matched 3 people" in output
    assert "staff.csv:6: Ivo Brand matched several" in output
    assert "staff.csv:7: Una Weld matched nobody" in output
    assert "staff.csv:8: Bo Marsh, one@dune.example could be Bo Marsh" in output


def test_a_roster_keeps_nobodys_address_or_name_readable(rostered):
    kept = str(query(rostered[0], "from _kept.roster")).lower()
    assert "dune.example" in kept
    assert not any(word in kept for word in ("hidden", "@", "cymoor", "weld"))


def test_a_team_is_its_members_of_today(rostered):
    names = dict(query(rostered[0], "select contributor_id, name from contributors"))
    with profilehouse.connect(rostered[0]) as connection:
        members = team_members(connection, " WICKS")
        with pytest.raises(ProfilehouseError, match="The teams are Wicks"):
            team_members(connection, "Glass")
    assert sorted(names[member] for member in members) == ["Ana Quill", "Cy Moor"]


@pytest.mark.slow
def test_a_roster_meets_later_people_outlasts_a_rebuild_and_is_undone(history, rostered, tmp_path):
    warehouse = shutil.copy(rostered[0], tmp_path)
    profilehouse.run(save(tmp_path / "pages", c=page("Una Weld")), warehouse)
    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    sql = "select organization, team from affiliations where name = 'Una Weld'"
    assert query(warehouse, sql) == [("dune.example", "Glass")]

    assert invoke("undo", 1, "--warehouse", warehouse).exit_code == 0
    everyone = "select columns(* exclude contributor_id) from affiliations order by all"
    assert query(warehouse, everyone) == query(history, everyone)


def test_a_later_roster_replaces_only_what_it_says(rostered, tmp_path):
    warehouse = shutil.copy(rostered[0], tmp_path)
    (tmp_path / "teams.csv").write_text("person,team\nana@acme.example,Flints\n")
    invoke("roster", tmp_path / "teams.csv", "--warehouse", warehouse)
    sql = "select name, organization, team from affiliations where source = 'roster'"
    assert set(query(warehouse, sql)) == {
        ("Ana Quill", "dune.example", None),
        ("Ana Quill", None, "Flints"),
        ("Cy Moor", None, "Wicks"),
        ("Di Fenn", "dune.example", None),
    }


def test_forgetting_removes_every_row_that_could_mean_the_person(rostered, tmp_path):
    warehouse = shutil.copy(rostered[0], tmp_path)
    sql = "select min(contributor_id) from contributors where name in (?, ?) group by name"
    ids = [person for (person,) in query(warehouse, sql, "Ana Quill", "Ivo Brand")]
    with duckdb.connect(warehouse) as connection:
        forget_roster_rows(connection, ids)
        lines = connection.execute("select list(line order by line) from _kept.roster").fetchone()
    assert lines == ([4, 5, 7, 8, 9],)
