"""Repository health, organizations' footprints, shared repositories and forks."""

import pytest
from pages import cut_before, page
from repositories import ANA, BO, Repo
from running import query, save, value

import profilehouse
from profilehouse import write_readings

CHAOSS_EXAMPLE = (1000, 433, 343, 332, 202, 90, 42, 33)
HEALTH = """
    select commits, unplaced_commits, certain_pct, absence_factor, elephant_factor
    from repo_health where repo = ?
"""


def worker(name, commits, *repos, **changes):
    return page(name, {"2025-03": commits}, repos, **changes)


def _pages():
    for number, commits in enumerate(CHAOSS_EXAMPLE):
        yield worker(f"Uneven {number}", commits, "a/uneven")
        yield worker(f"Even {number}", 10, "a/even", organization=f"firm{number}.example")
    yield worker("sweep[bot]", 9000, "a/even", organization="firm0.example")

    # Unknown holds 40 of 100 commits. As one company, it would make half with Acme.
    yield worker("Ada", 25, "a/mixed", organization="acme.example")
    yield worker("Bea", 20, "a/mixed", organization="birch.example")
    yield worker("Cy", 15, "a/mixed", organization="cedar.example")
    yield worker("Lu", 3, "cedar/kiln", organization="cedar.example")
    yield worker("Di", 22, "a/mixed")
    yield worker("Eli", 18, "a/mixed")

    cards = {"a/early": ["2025-01", "2025-02"], "a/late": ["2025-02", "2025-03"]}
    months = {"2025-01": 6, "2025-02": 6, "2025-03": 5}
    alone = {"organization": "acme.example", "network_size": 1, "organization_size": 1}
    yield page("Fay", months, cards, lines_of_code=10**6, **alone)
    yield worker("Max", 2, "a/vast", network_size=4000)
    yield worker("Ned", 9, "a/unsized")
    yield worker("Oli", 9, "a/pair", network_size=1)
    for number in range(6):
        yield worker(f"Few {number}", 5, "a/sampled", network_size=900)
    yield page("Gus", {"2025-01": 1}, ["tinyco/small-kit"], organization="acme.example")
    yield cut_before(worker("Hal", 99, "tinyco/small-kit"), "Quality Metrics")

    yield page("Ida", {"2025-01": 3}, ["birchco/moved-kit"])
    later = page("Ida", {"2025-01": 3, "2025-02": 1, "2025-03": 8}, ["birchco/moved-kit"])
    yield cut_before(later, "Quality Metrics")

    yield worker("Jo", 3, "up/loom", "Down/Loom", "far/loom-upstream", "up/docs", "Down/docs")
    yield worker("Kit", 3, "other/loom", "kiln/kiln")
    for number in range(30):
        months = {"2025-02": 1, "2025-03": 1} if number >= 10 else {"2025-01": 1}
        yield page(f"Crowd {number:02}", months, ["a/crowded"])


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repos")
    pages = {f"p{number}": text for number, text in enumerate(_pages())}
    profilehouse.run(save(folder / "pages", **pages), folder / "w.duckdb")
    return folder / "w.duckdb"


@pytest.mark.parametrize(
    ("repo", "expected"),
    [
        pytest.param("a/uneven", (2475, 0, 100, 2, None), id="CHAOSS's people, of no organization"),
        pytest.param("a/even", (80, 0, 100, 4, 4), id="eight equal organizations and a bot"),
        pytest.param("a/mixed", (100, 0, 100, 3, 3), id="unknown is not one company"),
        pytest.param("a/early", (6, 6, 50, 1, 1), id="half is certain"),
        pytest.param("a/vast", (2, 0, 100, None, None), id="one page of thousands"),
        pytest.param("a/sampled", (30, 0, 100, None, None), id="six pages of hundreds"),
        pytest.param("a/unsized", (9, 0, 100, None, None), id="one page of who knows how many"),
        pytest.param("a/pair", (9, 0, 100, 1, None), id="one page of two"),
        pytest.param("a/late", (5, 6, 45.5, None, None), id="under half is certain"),
        pytest.param(
            "tinyco/small-kit", (1, 99, 1, None, None), id="the busiest person's card is cut off"
        ),
        pytest.param(
            "birchco/moved-kit", (0, 12, 0, None, None), id="the only card is out of date"
        ),
    ],
)
def test_health_rests_on_the_commits_that_are_certain(warehouse, repo, expected):
    assert query(warehouse, HEALTH, repo) == [expected]


def test_health_counts_people_and_known_organizations(warehouse):
    sql = """
        select contributors, organizations, cut_off_people, affiliated_pct from repo_health
        where repo in ('a/even', 'a/mixed', 'tinyco/small-kit') order by repo
    """
    assert query(warehouse, sql) == [(8, 8, 0, 100), (5, 3, 0, 60), (1, 1, 1, 100)]


def test_organizations_use_medians_and_give_unknown_its_own_row(warehouse):
    sql = """
        select people, commits, median_commits, median_lines_of_code, repos from organizations
        where organization = 'acme.example'
    """
    assert query(warehouse, sql) == [(3, 43, 17, 1234, 4)]
    sql = "select people, repos from organizations where organization is null"
    assert query(warehouse, sql) == [(53, 15)]


def test_an_organizations_footprint_in_a_repository(warehouse):
    sql = """
        select organization, people, people_pct, commits from organization_repos
        where repo = 'a/mixed' order by commits desc limit 2
    """
    assert query(warehouse, sql) == [(None, 2, 40, 40), ("acme.example", 1, 20, 25)]


def test_a_small_repository_lists_every_pair_both_ways(warehouse):
    sql = "select count(*), bool_and(has_all_pairs) from shared_repos where repo = 'a/even'"
    assert query(warehouse, sql) == [(8 * 7, True)]


def test_a_large_repository_pairs_everyone_with_its_twenty_most_active(warehouse):
    sql = """
        select count(*), count(distinct name), min(other_name), count(*) filter (is_concurrent),
            bool_or(has_all_pairs)
        from shared_repos where repo = 'a/crowded'
    """
    assert query(warehouse, sql) == [(10 * 20 + 20 * 19, 30, "Crowd 10", 20 * 19, False)]


def test_a_fork_needs_a_telling_name_and_a_person_in_common_or_a_home(warehouse):
    assert query(
        warehouse, "select repo, other_repo, shared_people from likely_forks order by all"
    ) == [
        ("Down/Loom", "far/loom-upstream", 1),
        ("Down/Loom", "up/loom", 1),
        ("cedar/kiln", "kiln/kiln", 0),
        ("far/loom-upstream", "up/loom", 1),
    ]


@pytest.fixture(scope="module")
def with_git(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repos-from-git")
    lamp = Repo.create(folder / "lamp", remote="git@x.example:a/lamp")
    for author in (ANA, ANA, BO, "tidy[bot] <tidy@acme.example>"):
        lamp.commit(author=author, coauthors=["Cai Reed <cai@cedar.example>"])
    fork = lamp.clone(folder / "torch", remote="git@x.example:b/torch")
    fork.commit(author=BO)
    fork.commit(author=BO)
    namesake = Repo.create(folder / "namesake", remote="git@x.example:c/lamp")
    namesake.commit("Start another", date="2025-01-25T09:00:00Z")
    write_readings([str(lamp), str(fork), str(namesake)], folder / "in")
    pages = {"ana": page("Ana Quill", {"2025-01": 70}, ["a/lamp"]), "di": worker("Di", 9, "a/lamp")}
    profilehouse.run(save(folder / "in", **pages), folder / "w.duckdb")
    return folder / "w.duckdb"


def test_a_repository_read_from_git_uses_git_alone(with_git):
    assert query(with_git, HEALTH, "a/lamp") == [(3, 0, 100, 1, None)]  # One person's domain.
    assert value(with_git, "select contributors from repo_health where repo = 'a/lamp'") == 2


def test_a_fork_counts_the_commits_that_it_inherited(with_git):
    sql = "select name, commits from repo_contributions where repo = 'b/torch' order by name"
    assert query(with_git, sql) == [("Ana Quill", 2), ("Bo Marsh", 3)]


def test_git_tells_a_renamed_fork_from_a_namesake(with_git):
    sql = "select repo, other_repo, reason, shared_commits, shared_people from likely_forks"
    assert query(with_git, sql) == [("a/lamp", "b/torch", "commits", 4, 2)]
