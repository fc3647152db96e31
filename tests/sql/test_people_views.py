"""Skills, the mix of work, scores and coverage."""

import pytest
from pages import SCORES, cut_before, month, page
from repositories import Repo
from running import query, save

import profilehouse
from profilehouse import write_readings

ACME = {"organization": "acme.example"}


def scores(correctness, ai_usage):
    return SCORES | {"correctness": correctness, "ai_usage": ai_usage}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    pages = {
        "ada": page(
            "Ada",
            {"2025-01": (4, 2), "2025-02": (3, 1), "2025-04": 3},
            {"a/old": ["2025-01", "2025-02"], "a/new": ["2025-02", "2025-04"]},
            skills=("Caching", "Kubernetes", "caching"),
            bugs=1,
            feature_pct=75,
            scores=scores(60, 20),
            **ACME,
        ),
        "bea": page(
            "Bea",
            {"2025-02": (20, 1)},
            # The seventh skill is past a card's cap.
            skills=("Caching", "Debugging", "Docker", "Logging", "Profiling", "Testing", "k8s"),
            bugs=9,
            feature_pct=10,
            lines_of_code=10**6,
            scores=scores(80, 20),
            **ACME,
        ),
        "cy": page("Cy", {"2025-02": 2}, skills=("Docker",), scores=scores(100, 40)),
        "di": cut_before(page("Di", {"2025-01": (60, 1), "2025-02": 8}), "January 2025"),
        "bot": page("tidy[bot]", {"2025-02": (500, 9)}, scores=scores(1, 99), **ACME),
    }
    profilehouse.run(save(folder / "pages", **pages), folder / "w.duckdb")
    return folder / "w.duckdb"


def test_experts_come_with_evidence_and_overlapping_months_are_not_added(warehouse):
    sql = """
        select name, repos, repo_names, active_months, last_month, last_active_month
        from skill_experts where canonical_skill = 'Kubernetes' order by name
    """
    assert query(warehouse, sql) == [
        ("Ada", 2, "a/new, a/old", 2, month("2025-04"), month("2025-04")),
        ("Bea", 0, None, None, None, month("2025-02")),
    ]


def test_two_spellings_count_once_and_a_bot_is_no_expert(warehouse):
    sql = "select name, repos from skill_experts where canonical_skill = 'Caching' order by name"
    assert query(warehouse, sql) == [("Ada", 2), ("Bea", 1)]


def test_a_trend_is_a_share_of_the_active_people_who_show_any_skill(warehouse):
    sql = """
        select month(month), people, people_with_skills, people_pct from skill_trends
        where canonical_skill = 'Caching' order by month
    """
    assert query(warehouse, sql) == [(1, 1, 1, 100), (2, 2, 3, 66.7), (4, 1, 1, 100)]


def test_an_organizations_skills_are_a_share_of_those_who_show_any(warehouse):
    sql = """
        select organization, people, people_with_skills, people_pct from organization_skills
        where canonical_skill = 'Docker' order by organization nulls last
    """
    assert query(warehouse, sql) == [("acme.example", 1, 2, 50), (None, 1, 1, 100)]


def test_the_mix_of_work_has_a_total_beside_the_unknown_organization(warehouse):
    sql = """
        select organization, is_total, people, features, bugs, feature_pct, median_feature_pct
        from work_mix order by is_total, organization nulls last
    """
    assert query(warehouse, sql) == [
        ("acme.example", False, 2, 4, 10, 28.6, 42.5),
        (None, False, 2, 1, 0, 100, 100),
        (None, True, 4, 5, 10, 33.3, 75),
    ]
    assert query(warehouse, "select median_lines_of_code from work_mix where is_total") == [(1234,)]


def test_scores_are_given_as_quartiles(warehouse):
    sql = "from score_distributions where score = 'correctness'"
    assert query(warehouse, sql) == [("correctness", 3, 60, 70, 80, 90, 100, 10)]


def test_ai_usage_is_measured_from_its_floor(warehouse):
    sql = """
        select ai_usage, people, median_above_floor, median_correctness_pct
        from ai_usage_and_quality order by band
    """
    assert query(warehouse, sql) == [("20 (the floor)", 2, 0, 70), ("over 20 to 40", 1, 20, 100)]


def test_coverage_shows_that_a_cut_takes_more_commits_than_people(warehouse):
    found = query(warehouse, "select section, [known_pct, commits_pct] from coverage")
    cut = ("work_history", "scores", "skills", "uncapped_skills", "repositories")
    assert dict(found) == {
        **{section: [100, 100] for section in ("summary", "statistics")},
        **{section: [50, 30] for section in ("network", "organization")},
        **{section: [75, 32] for section in cut},
        "capture_date": [0, 0],
    }


@pytest.mark.slow
def test_git_dates_a_skill_by_the_commits_that_show_it(tmp_path):
    repo = Repo.create(tmp_path / "lamp", remote="git@x.example:a/lamp")
    repo.commit(files={"wick.rs": "a\n", "lamp.py": "a\n"}, date="2025-01-20T12:00:00Z")
    repo.commit(files={"lamp.py": "b\n"}, date="2025-05-20T12:00:00Z")
    write_readings([str(repo)], tmp_path / "out")
    profilehouse.run(tmp_path / "out", warehouse := tmp_path / "w.duckdb")
    sql = """
        select canonical_skill, active_months, month(last_month) from skill_experts
        where is_language order by 1
    """
    assert query(warehouse, sql) == [("Python", 2, 5), ("Rust", 1, 1)]
    sql = "select canonical_skill, month(month) from skill_trends where is_language order by all"
    assert query(warehouse, sql) == [("Python", 1), ("Python", 5), ("Rust", 1)]
