"""What the captures could have seen of each month, and the views that follow from it."""

import pytest
from pages import cut_before, month, page
from repositories import ANA, BO, Repo
from running import invoke, query, save, value

import profilehouse
from profilehouse import write_readings

pytestmark = pytest.mark.slow

_ = None  # Unseen.
ACME = {"organization": "acme.example"}


def months(*commits):
    """Commits from January 2025 on."""
    return {f"2025-{number:02}": own for number, own in enumerate(commits, 1) if own}


def activity(warehouse, name):
    sql = "select commits from contributor_activity where name = ? order by month"
    return [commits for (commits,) in query(warehouse, sql, name)]


def load(folder, undated=None, dated=None, captured_at="2025-08-15"):
    warehouse = folder / "w.duckdb"
    if undated:
        profilehouse.run(save(folder / "undated", **undated), warehouse)
    if dated:
        profilehouse.run(save(folder / "dated", **dated), warehouse, captured_at=captured_at)
    return warehouse


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    undated = {
        "ada": page("Ada", months(2, 1, 4), **ACME),
        "bea": cut_before(page("Bea", months(1, 0, 0, 3, 0, 5), **ACME), "January 2025"),
        "eli": page("Eli", months(0, 7, 3)),
    }
    dated = {
        "cy": page("Cy", months(0, 1, 1, 2)),
        "di": page("Di", months(0, 2, 0, 0, 0, 0, 0, 6)),
        "fay": page("Fay", months(1, 0, 0, 1, 1)),
        "bot": page("tidy[bot]", months(0, 50, 50, 50)),
    }
    return load(tmp_path_factory.mktemp("activity"), undated, dated)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        pytest.param("Ada", [2, 1, 4, _, _, _, _, _], id="undated: no further than it shows"),
        pytest.param("Bea", [_, _, _, 3, 0, 5, _, _], id="cut: only its newest months"),
        pytest.param("Cy", [0, 1, 1, 2, 0, 0, 0, _], id="dated: not the unfinished month"),
        pytest.param("Di", [0, 2, 0, 0, 0, 0, 0, 6], id="active in the month of capture"),
        pytest.param("tidy[bot]", [0, 50, 50, 50, 0, 0, 0, _], id="a bot has a chart too"),
    ],
)
def test_quiet_months_are_zero_and_unseen_ones_null(warehouse, name, expected):
    assert activity(warehouse, name) == expected


def test_each_month_says_how_many_people_are_known(warehouse):
    columns = "known_people, unknown_people, active_people, commits, whole_history_commits"
    assert query(warehouse, f"select {columns} from monthly_activity order by month") == [
        (5, 1, 2, 3, 3),
        (5, 1, 4, 11, 11),
        (5, 1, 3, 8, 8),
        (4, 2, 3, 6, 3),
        (4, 2, 1, 1, 1),
        (4, 2, 1, 5, 0),
        (3, 3, 0, 0, 0),
        (1, 5, 1, 6, 6),
    ]
    sql = "select known_pct, median_commits from monthly_activity where month = '2025-02-01'"
    assert query(warehouse, sql) == [(83.3, 1.5)]


def test_an_organizations_unseen_month_has_no_commits_not_zero(warehouse):
    sql = """
        select people, known_people, commits from organization_months
        where organization is not distinct from ? and month in ('2025-04-01', '2025-07-01')
        order by month
    """
    assert query(warehouse, sql, "acme.example") == [(2, 1, 3), (2, 0, None)]
    assert query(warehouse, sql, None) == [(4, 3, 3), (4, 3, 0)]


def test_newcomers_are_neither_cut_nor_there_from_the_start(warehouse):
    sql = "select name, first_month, quiet_months_before from newcomers order by name"
    assert query(warehouse, sql) == [(name, month("2025-02"), 1) for name in ("Cy", "Di", "Eli")]


def test_retention_counts_only_captures_that_could_have_seen_a_departure(warehouse):
    sql = """
        select active_people, quiet_people, unknown_people, retention_pct, least_retention_pct
        from cohort_retention where cohort_month = '2025-02-01' order by months_since
    """
    assert query(warehouse, sql) == [
        (3, 0, 0, 100, 100),
        (2, 1, 0, 50, 66.7),
        (1, 1, 1, 50, 33.3),
        *[(0, 2, 1, 0, 0)] * 3,
        (1, 0, 2, None, 33.3),
    ]


def test_drifting_takes_three_quiet_months_that_a_dated_capture_saw(warehouse):
    sql = "select name, last_month, seen_until, quiet_months from drifting_contributors"
    assert query(warehouse, sql) == [("Cy", month("2025-04"), month("2025-07"), 3)]


@pytest.mark.parametrize(
    ("older", "newer", "cut", "expected"),
    [
        pytest.param((1, 2), (1, 2, 0, 3, 0, 4, 5), "April", [1, 2, _, _, _, 4, 5], id="a gap"),
        pytest.param((1, 0, 2), (1, 0, 2, 0, 3), "January", [1, 0, 2, 0, 3], id="no gap"),
        pytest.param((1, 0, 2), (1, 6, 2, 0, 3), "February", [1, _, 2, 0, 3], id="filled in"),
    ],
)
def test_two_captures_see_what_either_saw(tmp_path, older, newer, cut, expected):
    newer_page = cut_before(page("Ada", months(*newer)), f"{cut} 2025")
    warehouse = load(tmp_path, {"older": page("Ada", months(*older)), "newer": newer_page})
    ids = [row[0] for row in query(warehouse, "select contributor_id from contributors")]
    if len(ids) > 1:
        assert invoke("merge", *ids, "--warehouse", warehouse).exit_code == 0
    assert activity(warehouse, "Ada") == expected


def test_a_capture_cut_before_its_months_is_no_departure(tmp_path):
    older, newer = page("Ada", months(1, 2, 3)), page("Ada", months(1, 2, 3, 0, 0, 0, 4))
    warehouse = load(tmp_path, {"older": older}, {"newer": cut_before(newer, "Work History")})
    ids = [row[0] for row in query(warehouse, "select contributor_id from contributors")]
    if len(ids) > 1:
        invoke("merge", *ids, "--warehouse", warehouse)
    assert value(warehouse, "select max(last_month) from seen_spans") == month("2025-03")
    assert query(warehouse, "from drifting_contributors") == []


@pytest.fixture(scope="module")
def lantern(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("git") / "lantern", remote="git@x.example:a/lamp")
    for number, author in ((1, ANA), (2, BO), (3, BO), (4, BO), (6, ANA)):
        helpers = ["Cai Reed <cai@acme.example>"] * (number == 6)
        repo.commit(author=author, date=f"2025-{number:02}-20T12:00:00Z", coauthors=helpers)
    return repo


def read(folder, repo, **limits):
    write_readings([str(repo)], folder / "out", **limits)
    profilehouse.run(folder / "out", folder / "w.duckdb")
    return folder / "w.duckdb"


def test_git_sees_every_month_up_to_its_reading(tmp_path, lantern):
    warehouse = read(tmp_path, lantern)
    assert activity(warehouse, "Bo Marsh") == [0, 1, 1, 1, 0, 0]
    assert activity(warehouse, "Cai Reed") == [0] * 6
    assert query(warehouse, "select name from newcomers") == [("Bo Marsh",)]


def test_in_git_silence_counts_only_while_others_went_on(tmp_path, lantern):
    assert query(read(tmp_path / "stale", lantern), "from drifting_contributors") == []
    fetched = lantern.clone(tmp_path / "lantern")
    fetched.commit(date="2025-08-20T12:00:00Z")
    sql = "select name, seen_until, quiet_months from drifting_contributors"
    assert query(read(tmp_path / "fresh", fetched), sql) == [("Bo Marsh", month("2025-07"), 3)]


def test_a_month_that_git_read_in_part_is_not_quiet(tmp_path, lantern):
    since, until = month("2025-01").replace(day=10), month("2025-06").replace(day=25)
    warehouse = read(tmp_path, lantern, since=since, until=until)
    assert activity(warehouse, "Bo Marsh") == [_, 1, 1, 1, 0, _]
    assert (
        query(warehouse, "from newcomers") == query(warehouse, "from drifting_contributors") == []
    )


def test_a_shallow_clone_shows_no_month_to_be_quiet(tmp_path, lantern):
    warehouse = read(tmp_path, lantern.clone(tmp_path / "shallow", "--depth=3"))
    assert activity(warehouse, "Ana Quill")[-3:] == [_, _, 1]


def test_a_page_has_seen_nothing_before_the_first_month_of_any_page(tmp_path, lantern):
    read(tmp_path, lantern)
    warehouse = load(tmp_path, {"ada": page("Ada", months(0, 0, 2, 0, 3))})
    assert activity(warehouse, "Ada") == [_, _, 2, 0, 3, _]
    assert query(warehouse, "select name from newcomers") == [("Bo Marsh",)]


def test_git_overrules_a_page_on_who_is_new_and_who_has_left(tmp_path):
    repo = Repo.create(tmp_path / "lamp", remote="git@x.example:a/lamp")
    for day in ("2024-06-20", "2025-02-20", "2025-07-20"):
        repo.commit(date=f"{day}T12:00:00Z")
    dated = {"ana": page("Ana Quill", months(0, 1, 1, 1), repos=["a/lamp"]), "ada": page("Ada")}
    warehouse = load(tmp_path, dated=dated)
    both = "select name from newcomers union all select name from drifting_contributors"
    assert query(warehouse, both) == [("Ana Quill",)] * 2
    read(tmp_path, repo)
    assert query(warehouse, both) == []


def test_one_stray_old_month_makes_nobody_quiet_for_years(tmp_path):
    pages = {"old": page("Una", {"2021-10": 1, "2025-02": 2}), "ada": page("Ada", months(0, 1, 1))}
    sql = "select name, first_month from seen_spans order by name"
    assert query(load(tmp_path, pages), sql) == [
        (name, month("2025-02")) for name in ("Ada", "Una")
    ]


def test_newer_commits_outrank_an_old_page_and_an_old_credit_hides_no_departure(tmp_path):
    repo = Repo.create(tmp_path / "lamp", remote="git@x.example:a/lamp")
    for number in (1, 2, 3):
        repo.commit(author=BO, date=f"2025-{number:02}-10T12:00:00Z")
    for day, helpers in (("2025-02-20", []), ("2025-05-20", [BO]), ("2025-11-20", [])):
        repo.commit(date=f"{day}T12:00:00Z", coauthors=helpers)
    load(tmp_path, dated={"ana": page("Ana Quill", months(1, 1, 1), repos=["a/lamp"])})
    warehouse = read(tmp_path, repo)
    sql = "select source, commits, last_month from contributors where name = 'Ana Quill'"
    assert query(warehouse, sql) == [("page", 3, month("2025-11"))]
    assert query(warehouse, "select name, quiet_months from drifting_contributors") == [
        ("Bo Marsh", 5)
    ]
