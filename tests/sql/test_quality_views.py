"""Measured quality, on a history small enough to work out on paper.

In January Ana writes ten files of 10 lines in calm/, four of them with a test of 5 lines. Bo writes
ten of 20 lines in busy/ with an AI tool, calling each a fix. Ten days on, Cy reverts the last of
Bo's and rewrites 10 lines of Ana's. In June Cy deletes 10 more of Ana's lines.
"""

import pytest
from repositories import ANA, BO, Repo, lines
from running import query

import profilehouse

CY, TOOL = "Cy Reed <cy@cedar.example>", "Claude <noreply@anthropic.com>"


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quality")
    repo = Repo.create(folder / "kiln")
    first, later, last = (f"2025-{day}T12:00:00Z" for day in ("01-05", "01-15", "06-01"))
    for n in range(10):
        test = {f"tests/test_{n}.py": lines(5, f"check{n}")} if n < 4 else {}
        files = {f"calm/{n}.py": lines(10, f"calm{n}")} | test
        repo.commit(f"feat: calm {n}", files, author=ANA, date=first)
        files = {f"busy/{n}.py": lines(20, f"busy{n}")}
        sha = repo.commit(f"fix: busy {n}", files, author=BO, date=first, coauthors=[TOOL])
    revert = f'Revert "fix: busy 9"\n\nThis reverts commit {sha}.'
    repo.commit(revert, {"busy/9.py": None}, author=CY, date=later)
    repo.commit("refactor: reword", {"calm/0.py": lines(10, "anew")}, author=CY, date=later)
    repo.commit("refactor: prune", {"calm/1.py": None}, author=CY, date=last)
    profilehouse.run(warehouse=folder / "w.duckdb", repos=[repo.path])
    return folder / "w.duckdb"


def test_each_person_has_measures_unless_they_have_too_few_commits(warehouse):
    sql = """
        select name, commits, settled_commits, settled_lines, with_tests_pct, reverted_pct,
            reworked_pct, surviving_pct, median_lines, ai_pct
        from measured_quality order by name
    """
    assert query(warehouse, sql) == [
        ("Ana Quill", 10, 10, 120, 40, 0, 8.3, 83.3, 10, 0),
        ("Bo Marsh", 10, 10, 200, 0, 10, 10, 90, 20, 100),
        ("Cy Reed", 3, 2, 10, None, None, None, None, None, None),
    ]


def test_the_repositorys_figures_stand_beside_everybodys(warehouse):
    sql = "select distinct columns('repo_.*(pct|lines)') from measured_quality"
    # 4 of 23 commits, 1 of 22 settled ones, 30 and 290 of 330 lines, and 10 of 23 commits.
    assert query(warehouse, sql) == [(17.4, 4.5, 9.1, 87.9, 20, 43.5)]


def test_an_area_is_compared_with_the_code_of_its_months(warehouse):
    sql = """
        select area, commits, value, low, high, expected, finding from quality_by_area
        where measure = 'fixes_pct' and area != '' order by area
    """
    busy, calm, tests = query(warehouse, sql)
    # January has 10 fixes in 22 commits, and June none in the one that calm/ has there.
    assert busy == ("busy", 11, 90.9, 62.3, 98.4, 45.5, "higher")
    assert calm == ("calm", 12, 0, 0, 24.3, 41.7, "lower")
    assert tests == ("tests", 4, None, None, None, None, None)


@pytest.mark.slow
def test_fixes_do_not_pile_up_where_all_code_of_the_time_had_as_many(tmp_path):
    repo = Repo.create(tmp_path / "kiln")
    for year, kind, folders in (
        ("2023", "feat", ["old"] * 24),
        ("2025", "fix", ["old", "new"] * 10),
    ):
        for n, folder in enumerate(folders):
            files = {f"{folder}/{n}.py": lines(2, f"{kind}{n}")}
            repo.commit(f"{kind}: {n}", files, date=f"{year}-01-05T12:00:00Z")
    warehouse = profilehouse.run(warehouse=tmp_path / "w.duckdb", repos=[repo.path]).warehouse
    sql = """
        select value, repo_value, expected, finding from quality_by_area
        where measure = 'fixes_pct' and area = 'new'
    """
    assert query(warehouse, sql) == [(100, 45.5, 100, None)]


def test_ai_work_is_compared_with_the_rest_of_the_same_months(warehouse):
    sql = """
        select measure, ai_commits, ai_value, ai_low, ai_high, other_commits, other_value, finding
        from quality_by_ai_use where measure in ('reverted_pct', 'fixes_pct', 'median_lines')
        order by measure
    """
    fixes, sizes, reverts = query(warehouse, sql)
    assert (*fixes[:6], fixes[-1]) == ("fixes_pct", 10, 100, 72.2, 100, 12, "higher")
    assert sizes == ("median_lines", 10, 20, 20, 20, 12, 12.5, None)
    assert reverts == ("reverted_pct", 10, 10, 1.8, 40.4, 12, 0, None)
