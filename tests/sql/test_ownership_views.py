"""Ownership, experts, risk and networks, on a history small enough to work out on paper.

| Day        | Credited        | Change                              | Lines left |
| 2023-01-10 | Cy              | writes legacy/a.py                  | 30         |
| 2025-01-02 | Ana             | writes src/core/a.py, of 40 lines   | 38         |
| 2025-06-04 | Bo              | rewrites two of those               | 2          |
| 2025-06-04 | Bo              | writes src/ui/b.py                  | 10         |
| 2025-06-04 | Bo              | moves legacy/a.py to old/a.py       |            |
| 2025-12-01 | a bot           | writes src/ui/pins.py               | 5          |
| 2025-12-01 | Ana, by agent   | writes src/core/c.py                | 10         |
| 2025-12-01 | Ana, with Di    | writes docs/guide.md                | 5          |
| 2025-12-01 | Ana             | adds vendor/x.js, which is not hers | 900        |

The 4th of June is 180 days before the last commit, and the 2nd of January 333.
"""

from datetime import date

import duckdb
import pytest
from profile_files import turn_into_profile_files
from repositories import ANA, BO, Repo, lines
from running import query

import profilehouse
from profilehouse import write_readings
from profilehouse.warehouse.scripts import view_named

CY, DI = "Cy Reed <cy@cedar.example>", "Di Lark <di@acme.example>"
AGENT, BOT = "Claude <noreply@anthropic.com>", "tidy[bot] <tidy@acme.example>"
FADED = 0.5 ** (180 / 365)
RISK = """
    select active_people, recent_absence_factor, recent_elephant_factor, truck_factor, orphaned_pct
    from repo_risk where repo = ?
"""


def write_history(repo):
    def commit(day, author, files, *coauthors):
        repo.commit(files=files, author=author, date=f"{day}T12:00:00Z", coauthors=coauthors)

    commit("2023-01-10", CY, {"legacy/a.py": lines(30, "old")})
    commit("2025-01-02", ANA, {"src/core/a.py": lines(40)})
    commit("2025-06-04", BO, {"src/core/a.py": lines(40).replace("line", "mended", 2)})
    commit("2025-06-04", BO, {"src/ui/b.py": lines(10, "button")})
    commit("2025-06-04", BO, {"legacy/a.py": None, "old/a.py": lines(30, "old")})
    commit("2025-12-01", BOT, {"src/ui/pins.py": lines(5, "pin")})
    commit("2025-12-01", AGENT, {"src/core/c.py": lines(10, "cache")}, ANA)
    commit("2025-12-01", ANA, {"docs/guide.md": lines(5, "step")}, DI)
    commit("2025-12-01", ANA, {"vendor/x.js": lines(900, "theirs")})


@pytest.fixture(scope="module")
def lamp(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("lamp") / "lamp", remote="git@x.example:a/lamp")
    write_history(repo)
    return repo


@pytest.fixture(scope="module")
def warehouse(lamp):
    folder = lamp.path.parent
    write_readings([str(lamp)], folder / "in")
    profilehouse.run(folder / "in", folder / "w.duckdb")
    return folder / "w.duckdb"


def test_lines_belong_to_their_authors_as_in_blame(warehouse):
    sql = "select path, name, lines from file_ownership where path not like '%c.py' order by all"
    assert query(warehouse, sql) == [
        ("docs/guide.md", "Ana Quill", 5),
        ("old/a.py", "Cy Reed", 30),
        ("src/core/a.py", "Ana Quill", 38),
        ("src/core/a.py", "Bo Marsh", 2),
        ("src/ui/b.py", "Bo Marsh", 10),
        ("src/ui/pins.py", "tidy[bot]", 5),
        ("vendor/x.js", "Ana Quill", 900),
    ]
    sql = "select name = 'Ana Quill', lines from file_ownership where path = 'src/core/c.py'"
    assert query(warehouse, sql) == [(False, 10)]


def test_work_fades_and_an_agents_counts_for_its_person(warehouse):
    sql = """
        select area, name, score, credited_commits, lines, knows_it from area_people
        where area like 'src/%' order by area, score desc
    """
    assert query(warehouse, sql) == [
        ("src/core", "Ana Quill", round(1 + 0.5 ** (333 / 365) + 4 * 48 / 50, 3), 2, 48, True),
        ("src/core", "Bo Marsh", round(FADED + 4 * 2 / 50 * FADED ** (1 / 3), 3), 1, 2, False),
        ("src/ui", "Bo Marsh", round(FADED + 4 * 10 / 15 * FADED ** (1 / 3), 3), 1, 10, True),
    ]
    sql = "select rank, name from area_experts where area = 'src/core'"
    assert query(warehouse, sql) == [(1, "Ana Quill")]


def test_a_moved_file_brings_its_author_and_not_its_mover(warehouse):
    sql = "select area, name, is_active from area_experts where area in ('old', 'legacy')"
    assert query(warehouse, sql) == [("old", "Cy Reed", False)]


def test_the_repository_rests_on_its_active_people(warehouse):
    sql = "select name, commits, credited_commits, is_active from repo_people order by name"
    assert query(warehouse, sql) == [
        ("Ana Quill", 3, 4, True),
        ("Bo Marsh", 3, 3, True),
        ("Cy Reed", 1, 1, False),
    ]
    sql = "select name, rank, weight_pct, lines_pct from key_people"
    assert query(warehouse, sql) == [("Ana Quill", 1, 57.1, 53)]
    assert query(warehouse, RISK, "a/lamp") == [(2, 1, 1, 1, 30)]


def test_each_folder_says_who_alone_knows_it(warehouse):
    sql = """
        select area, parent_area, files, lines, active_experts, name, orphaned_pct
        from area_risk order by area
    """
    assert query(warehouse, sql) == [
        ("", None, 6, 100, 1, "Ana Quill", 30),
        ("docs", "", 1, 5, 1, "Ana Quill", 0),
        ("old", "", 1, 30, 0, None, 100),
        ("src", "", 4, 65, 1, "Ana Quill", 0),
        ("src/core", "src", 2, 50, 1, "Ana Quill", 0),
        ("src/ui", "src", 2, 15, 1, "Bo Marsh", 0),
    ]


def test_one_query_says_what_is_lost_and_who_is_next_best(warehouse):
    sql = """
        select area, own_lines_pct, is_topmost, next_best_name from departure_impact
        where name = 'Ana Quill' order by area
    """
    assert query(warehouse, sql) == [
        ("", 53, True, None),
        ("docs", 100, False, None),
        ("src", 73.8, False, None),
        ("src/core", 96, False, None),
    ]


def test_a_network_is_those_who_share_files_or_commits(warehouse):
    sql = """
        select name, position, member_name, shared_files, shared_commits
        from network_members order by all
    """
    assert query(warehouse, sql) == [
        ("Ana Quill", 1, "Bo Marsh", 1, 0),
        ("Ana Quill", 2, "Di Lark", 0, 1),
        ("Bo Marsh", 1, "Ana Quill", 1, 0),
        ("Di Lark", 1, "Ana Quill", 0, 1),
    ]
    sql = """
        select network_size, organization_size, shared_repo_size from contributors
        where name in ('Ana Quill', 'Cy Reed') order by name
    """
    assert query(warehouse, sql) == [(2, 1, 1), (0, 0, 0)]


@pytest.fixture(scope="module")
def partly_read(lamp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("partly-read")
    for name, options, days in (
        ("shallow", ["--depth=4"], {}),
        ("year", [], {"since": date(2024, 6, 1)}),
        ("until", [], {"until": date(2025, 7, 1)}),
        ("version-1", [], {}),
    ):
        clone = lamp.clone(folder / name, *options, remote=f"git@x.example:a/{name}")
        write_readings([str(clone)], folder / "in" / name, **days)
    turn_into_profile_files(folder / "in" / "version-1")
    profilehouse.run(folder / "in", folder / "w.duckdb")
    return folder / "w.duckdb"


@pytest.mark.parametrize(
    ("repo", "risk"),
    [
        ("a/shallow", (None, None, None, None, None)),
        ("a/year", (2, 1, 1, None, None)),
        ("a/until", (2, 1, None, 1, None)),
        ("a/version-1", (None, None, None, None, None)),
    ],
)
def test_what_a_partial_reading_cannot_tell_is_null(partly_read, repo, risk):
    assert query(partly_read, RISK, repo) == [risk]
    sql = "select count(lines) + count(active_experts) from area_risk where repo = ?"
    assert query(partly_read, sql, repo) == [(0,)]


def test_a_partial_reading_gives_only_the_lines_that_it_can_trace(partly_read):
    sql = "select path from file_ownership where repo = 'a/shallow' order by path"
    assert query(partly_read, sql) == [("docs/guide.md",), ("src/core/c.py",), ("vendor/x.js",)]


def test_beside_an_active_expert_somebody_who_has_gone_needs_a_tenth_of_the_lines():
    db = duckdb.connect()
    db.execute("""
        create table area_people as
        select *, 1 repo_id, 'acme/tide' repo, 1 contributor_id, true is_expert, 0 last_day
        from (values
            ('kept', 'Ana', true, 1, 1), ('kept', 'Bo', false, 9, 3), ('kept', 'Cy', false, 10, 2),
            ('left', 'Bo', false, 9, 3)
        ) t (area, name, is_active, lines_pct, score)
    """)
    experts = db.sql(view_named("area_experts").query).select("area, rank, name")
    assert sorted(experts.fetchall()) == [("kept", 1, "Ana"), ("kept", 2, "Cy"), ("left", 1, "Bo")]
