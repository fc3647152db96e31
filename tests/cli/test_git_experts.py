"""Skills and search on a history that is small enough to work out on paper."""

import json
from datetime import date

import pytest
from full_warehouse import AGENT
from pages import page
from repositories import ANA, BO, Repo, lines
from running import invoke, query, save

import profilehouse
from profilehouse.queries.repo_names import find_repos

CY, DI = "Cy Fenn <cy@acme.example>", "Di Holt <di@acme.example>"
CRAFTS = [f"Craft {letter}" for letter in "ABCDEFGHIJKLMNOPQ"]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skills")
    rules = "".join(f'"{craft}" = {{ paths = "crafts/" }}\n' for craft in CRAFTS)
    (folder / "words.toml").write_text(f"[topics]\n{rules}")
    repo = Repo.create(folder / "tide", remote="https://forge.example/acme/tide")

    def commit(author, month, subject, files, **others):
        repo.commit(subject, files, author=author, date=f"{month}-15T12:00:00Z", **others)

    commit(CY, "2020-01", "Begin", {"old/sluice.rs": lines(5)})
    commit(ANA, "2025-01", "Begin anew", {"requirements.txt": "quuxlib\n"})
    for month in (1, 2, 3, 4):
        files = {f"quay/berth{month % 2}.py": "import quuxlib\n" + lines(month * 50, "berth")}
        commit(ANA, f"2025-0{month}", "Extend it", files)
    commit(ANA, "2025-04", "Ship it", {"Dockerfile": "FROM scratch\n"})
    for number in range(4):
        commit(ANA, "2025-04", "Note it", {f"note{number}.py": lines(2, f"note{number}")})
    moved = {"quay/berth0.py": None, "quay/berth1.py": None}
    for name in list(moved):
        moved[f"src/{name}"] = (repo.path / name).read_text()
    commit(DI, "2025-05", "Move it", moved)
    commit(DI, "2025-05", "Add crafts", {"crafts/a.py": lines(2, "craft")})
    gauge = {"src/quay/readSluiceGate.py": "import numpy\n" + lines(49, "gate")}
    commit(AGENT, "2025-06", "Measure the ebb", gauge, coauthors=[BO])
    pages = save(folder / "pages", eli=page("Eli", {"2024-01": 1}, ["b/c"], skills=("numpy",)))
    profilehouse.run(pages, folder / "w.duckdb", repos=[repo.path])
    (folder / "roster.csv").write_text("email,team\nbo@birch.example,Gates\n")
    assert (
        invoke("roster", folder / "roster.csv", "--warehouse", folder / "w.duckdb").exit_code == 0
    )
    return folder / "w.duckdb"


def listed(warehouse, name, view="contributor_skills"):
    sql = f"select canonical_skill from {view} where name = ? order by 1"
    return [skill for (skill,) in query(warehouse, sql, name)]


def found(warehouse, *arguments):
    result = invoke("experts", *arguments, "--format", "json", "--warehouse", warehouse)
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    "view", ["skills", "contributor_skills", "repo_skills", "skill_evidence", "skill_experts"]
)
def test_the_views_list_the_strongest_skills_and_no_stray_one(warehouse, view):
    assert listed(warehouse, "Ana Quill", view) == [
        "Python",
        "Quuxlib",
    ]  # Docker is 1 commit of 10.
    assert listed(warehouse, "Bo Marsh", view) == ["NumPy", "Python"]  # Through the agent.
    assert listed(warehouse, "Cy Fenn", view) == []
    assert listed(warehouse, "Di Holt", view) == [*CRAFTS[:15], "Python"]


def test_each_skill_has_its_evidence(warehouse):
    sql = """
        select canonical_skill, category, commits, files, active_months, last_month, rank
        from git_skills where name = 'Ana Quill' and category != 'work' order by 1
    """
    april = date(2025, 4, 1)
    assert query(warehouse, sql) == [
        ("Docker", "library", 1, 1, 1, april, None),
        ("Dockerfile", "language", 1, 1, 1, april, None),
        ("Python", "language", 8, 6, 4, april, 1),
        ("Quuxlib", "library", 2, 2, 2, date(2025, 2, 1), 1),
    ]
    sql = "select name, subject from commit_skills where canonical_skill = 'NumPy'"
    assert query(warehouse, sql) == [("Bo Marsh", "Measure the ebb")]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["numpy"], ["Bo Marsh", "Eli"]),
        (["numpy", "--repo", "tide"], ["Bo Marsh"]),
        (["craft q"], ["Di Holt"]),
        (["sluices"], ["Bo Marsh"]),
        (["sluice gate", "EBB"], ["Bo Marsh"]),
        (["luice"], []),
        (["rust", "--repo", "tide"], []),
        (["a'(%["], []),
        (["python", "--team", "gates"], ["Bo Marsh"]),
        (["python", "--since", "2025-05"], ["Bo Marsh", "Di Holt"]),
        (["--path", "src/quay"], ["Ana Quill"]),
        (["--path", ".\\src\\quay\\"], ["Ana Quill"]),
        (["--path", "quay"], ["Ana Quill"]),
        (["--path", "berth*.py"], ["Ana Quill"]),
        (["--path", "*Gate.py"], ["Bo Marsh"]),
        (["--path", "src/qua"], []),
        (["--path", "src", "--repo", "b/c"], []),
        (["numpy", "--path", "src"], ["Bo Marsh"]),
    ],
)
def test_who_matches(warehouse, arguments, names):
    assert [row["name"] for row in found(warehouse, *arguments)] == names


def test_a_folder_is_ranked_as_in_area_experts_and_says_why(warehouse):
    rows = found(warehouse, "--path", "src/quay")
    sql = "select name, commits from area_experts where area = 'src/quay' order by rank"
    assert [(row["name"], row["commits"]) for row in rows] == query(warehouse, sql)
    assert rows[0]["why"] == (
        "src/quay: in acme/tide, 4 commits, the last in Apr 2025; wrote 88% of its lines."
    )


def test_a_path_that_is_nowhere_gets_near_ones(warehouse):
    said = invoke("experts", "--path", "src/quai", "--warehouse", warehouse).stderr
    assert 'no path "src/quai". Nearest: src/quay' in said


def test_a_repository_is_named_bare_with_its_owner_or_by_address(warehouse):
    names = ("TIDE", "acme/tide/", "https://forge.example/acme/tide", "git@x.example:acme/tide.git")
    with profilehouse.connect(warehouse) as connection:
        assert [len(find_repos(connection, name)) for name in names] == [1, 1, 1, 1]
        assert find_repos(connection, "birch/tide") == find_repos(connection, "ide") == []


@pytest.mark.slow
def test_years_of_older_work_on_a_term_outrank_one_new_commit(tmp_path):
    repo = Repo.create(tmp_path / "tide")
    for month in range(1, 9):
        files = {f"sluice/gate{month}.py": lines(40, f"gate{month}")}
        repo.commit("Build the sluice", files, date=f"2018-0{month}-15T12:00:00Z")
    repo.commit("Paint the quay", {"quay.py": lines(9)}, date="2025-05-15T12:00:00Z")
    files = {"sluice/oil.py": lines(2, "oil")}
    repo.commit("Oil the sluice", files, author=BO, date="2025-06-15T12:00:00Z")
    profilehouse.run(repos=[repo.path], warehouse=tmp_path / "w.duckdb")
    names = [row["name"] for row in found(tmp_path / "w.duckdb", "sluice")]
    assert names == ["Ana Quill", "Bo Marsh"]
