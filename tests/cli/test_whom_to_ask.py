"""Experts, owners, reviewers and successors, on one history with each kind of person.

| Who | What                                                                                  |
| Fo  | founded it, wrote old/ in 2019, and has only made two announcements since             |
| Ana | writes src/store every month, which Mo merges; wrote src/sync, and half of shared/    |
| Bo  | mends src/store and api/, wrote the other half of shared/, and made one release       |
| Cy  | wrote src/ui, which Rae reviewed, and has been quiet since January                    |
| Di  | wrote api/ in 2024, and now only writes docs/                                         |
| Mo  | merges, and made three releases                                                       |
| Pat | mended one typo in src/store, last of all                                             |
| Gus | wrote tools/ in 2023, and has gone                                                    |
"""

import json

import pytest
from repositories import ANA, BO, Repo, lines
from running import invoke, query

import profilehouse

CY, DI, FO, GUS, MO, PAT, RAE = (
    f"{name} <{name.split()[0].lower()}@acme.example>"
    for name in "Cy Reed,Di Lark,Fo Under,Gus Oake,Mo Tern,Pat By,Rae *Vue|x".split(",")
)
MONTHS = [f"{2025 + (month > 12)}-{(month - 1) % 12 + 1:02}" for month in range(7, 19)]
OWNERS = "/src/ @acme/core\n/src/store/ @bo @stranger\n/api @di\n/tools/ gus@acme.example\n"


def write_history(repo):
    def grow(day, author, path, size, message="Extend it"):
        file = repo.path / path
        text = (file.read_text() if file.exists() else "") + lines(size, f"{path} {day}")
        repo.commit(message, {path: text}, author=author, date=f"{day}T12:00:00Z")

    for day in range(10, 28):
        grow(f"2019-01-{day}", FO, "old/a.py", 5)
    grow("2023-01-10", GUS, "tools/a.py", 60)
    grow("2024-01-10", DI, "api/a.py", 300)
    for number, month in enumerate(MONTHS):
        repo.git("switch", "-C", "topic")
        grow(f"{month}-02", ANA, "src/store/a.py", 50)
        repo.git("switch", "main")
        repo.git("merge", "--no-ff", "--no-commit", "topic")
        repo.commit("Merge topic", {}, author=MO, date=f"{month}-03T12:00:00Z")
        if 2 < number < 7:
            grow(f"{month}-05", BO, "src/store/a.py", 10)
            grow(f"{month}-06", BO, "api/a.py", 10)
            grow(f"{month}-07", CY, "src/ui/a.py", 30, f"Draw it\n\nReviewed-by: {RAE}")
            grow(f"{month}-08", MO if number > 3 else BO, "NEWS.md", 1, f"Release 1.{number}")
            repo.git("tag", f"v1.{number}")
    grow("2026-06-04", ANA, "src/sync/a.py", 900)
    grow("2026-06-05", ANA, "shared/a.py", 400)
    grow("2026-06-06", BO, "shared/b.py", 400)
    grow("2026-06-07", DI, "docs/a.md", 30)
    grow("2026-06-08", FO, "README.md", 1)
    repo.write({"CODEOWNERS": OWNERS})
    grow("2026-06-09", FO, "README.md", 1)
    grow("2026-06-20", PAT, "src/store/a.py", 1)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harbor")
    repo = Repo.create(folder / "harbor", remote="https://forge.example/acme/harbor")
    write_history(repo)
    profilehouse.run(warehouse=folder / "w.duckdb", repos=[repo.path])
    return folder / "w.duckdb"


@pytest.fixture(scope="module")
def ask(warehouse):
    def ask(*arguments, as_format="json"):
        done = invoke(*arguments, "--format", as_format, "--warehouse", warehouse)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if as_format == "json" else done.stdout

    return ask


def test_experts_come_with_reasons_and_a_passer_by_is_none(warehouse, ask):
    sql = "select name, why from area_experts where area = 'src/store' order by rank"
    expected = [
        ("Ana Quill", "12 commits, the last in Jun 2026; wrote 94% of its lines"),
        ("Bo Marsh", "4 commits, the last in Jan 2026; wrote 6% of its lines"),
        ("Mo Tern", "12 merges, the last in Jun 2026"),
    ]
    assert query(warehouse, sql) == expected
    found = ask("experts", "--path", "src/store")
    assert [(row["name"], row["why"]) for row in found] == [
        (name, f"src/store: in acme/harbor, {why}.") for name, why in expected
    ]


def test_a_reviewer_is_an_expert_and_the_quiet_are_called_so(warehouse):
    sql = "select why from area_experts where area = 'src/ui' order by rank"
    assert query(warehouse, sql) == [
        ("4 commits, the last in Jan 2026; wrote 100% of its lines; quiet since Jan 2026",),
        ("4 reviews, the last in Jan 2026; quiet since Jan 2026",),
    ]


def test_several_paths_are_searched_as_one(ask):
    found = ask("experts", "--path", "api", "--path", "shared")
    assert {row["name"] for row in found} == {"Ana Quill", "Bo Marsh", "Di Lark"}


def test_a_folder_that_others_maintain_does_not_rest_on_its_first_author(warehouse):
    assert query(warehouse, "select name from area_risk where area = 'api'") == [("Bo Marsh",)]


def test_merging_is_work_and_token_commits_keep_nobody_a_key_person(warehouse):
    # Mo has 3 commits and 12 merges. Of all 51 recent contributions, Fo made 2 and Pat 1.
    sql = "select name, weight_pct from key_people order by rank"
    assert query(warehouse, sql) == [("Mo Tern", 29.4), ("Ana Quill", 27.5)]


def test_where_a_bot_does_the_merging_nobody_holds_that_duty(tmp_path):
    repo = Repo.create(tmp_path / "wick")
    repo.commit()
    for merger in (MO, *["gate[bot] <gate@acme.example>"] * 4):
        repo.git("switch", "-C", "topic")
        repo.commit()
        repo.git("switch", "main")
        repo.git("merge", "--no-ff", "--no-commit", "topic")
        repo.commit("Merge topic", {}, author=merger)
    warehouse = profilehouse.run([], tmp_path / "w.duckdb", repos=repo.path).warehouse
    sql = "select recent_merges, merges_pct from repo_people where name = 'Mo Tern'"
    assert query(warehouse, sql) == [(1, None)]


def test_four_commits_can_take_over_a_folder_but_not_a_large_project(tmp_path):
    repo = Repo.create(tmp_path / "wick")
    for month in range(1, 5):
        core = {f"core/{month}{part}.py": lines(900, f"a{month}{part}") for part in "abcd"}
        repo.commit(files=core | {f"ui/a{month}.py": lines(500, f"u{month}")})
        own = {f"ui/b{month}.py": lines(60, f"b{month}")}
        repo.commit(files=own, author=BO, date=f"2025-0{month}-05T12:00:00Z")
    warehouse = profilehouse.run([], tmp_path / "w.duckdb", repos=repo.path).warehouse
    sql = "select area, is_expert, could_take_over from area_people where name = 'Bo Marsh'"
    assert sorted(query(warehouse, sql)) == [("", True, False), ("ui", True, True)]


def test_declared_owners_beside_the_history(warehouse):
    sql = """
        select area, owner, name, finding, undeclared_experts from declared_owners
        order by line, owner, area
    """
    assert query(warehouse, sql) == [
        ("src", "@acme/core", None, "unknown", ["Ana Quill"]),
        ("src/store", "@bo", "Bo Marsh", "present", ["Ana Quill"]),
        ("src/store", "@stranger", None, "unknown", ["Ana Quill"]),
        ("api", "@di", "Di Lark", "elsewhere", ["Bo Marsh"]),
        ("tools", "…@acme.example", "Gus Oake", "gone", []),
        ("docs", None, None, "unowned", []),
        ("old", None, None, "unowned", ["Fo Under"]),
        ("shared", None, None, "unowned", []),
    ]


def successors(parts, key):
    return [(part[key], part["successor"] and part["successor"]["name"]) for part in parts]


def test_a_handover_has_the_most_changed_code_first_and_only_credible_successors(ask):
    found = ask("handover", "Ana Quill")
    assert successors(found["code"], "area") == [("src/store", "Bo Marsh"), ("src/sync", None)]
    assert found["duties"] == []


def test_people_who_leave_together_lose_what_they_shared(ask):
    found = ask("handover", "Ana Quill", "bo@birch.example")
    assert successors(found["code"], "area") == [
        (area, None) for area in ("src/store", "api", "shared", "src/sync")
    ]


def test_a_handover_has_merging_and_releasing(ask):
    found = ask("handover", "Mo Tern")
    assert successors(found["duties"], "kind") == [("merges", None), ("releases", "Bo Marsh")]
    assert "Releasing in acme/harbor 3 of 4 releases next: Bo Marsh" in " ".join(
        ask("handover", "Mo Tern", as_format="text").split()
    )


def test_reviewers_of_a_new_file_leave_out_its_author_and_offer_a_learner(ask):
    found = ask("reviewers", "./src/ui/new/b.py", "--author", "Cy Reed", "--limit", 1)
    assert [(row["name"], row["is_learner"]) for row in found] == [
        ("Rae *Vue|x", False),
        ("Ana Quill", True),
    ]
    assert found[0]["why"].startswith("In src/ui: 4 reviews")
    assert r"| Rae \*Vue\|x | In src/ui" in ask("reviewers", "src/ui", as_format="markdown")


def test_a_mailed_patch_gives_its_paths_and_its_author(warehouse, ask, tmp_path):
    patch = Repo(warehouse.parent / "harbor").git("format-patch", "-1", "--stdout", "topic")
    (tmp_path / "a.patch").write_text(patch)
    found = ask("reviewers", "--diff", tmp_path / "a.patch")
    assert found == ask("reviewers", "src/store/a.py", "--author", "Ana Quill")
    assert not {"Ana Quill", "Pat By"} & {row["name"] for row in found}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["reviewers"], "Give a PATH"),
        (["reviewers", "--diff", __file__], "it changes no file"),
        (["reviewers", "src", "--repo", "harbour"], "Nearest: harbor"),
        (["reviewers", "src", "--author", "Anna Quil"], "Nearest: Ana Quill"),
        (["handover", "Zed"], 'Nobody matches "Zed"'),
    ],
)
def test_a_bad_question_says_what_is_wrong(warehouse, arguments, said):
    done = invoke(*arguments, "--warehouse", warehouse)
    assert done.exit_code
    assert said in done.output


def test_a_folder_of_a_few_lines_is_no_risk(warehouse, ask):
    sql = "select name, is_slight from departure_impact where area = 'docs'"
    assert query(warehouse, sql) == [("Di Lark", True)]
    areas = [row["area"] for row in ask("repo", "harbor")["sole_areas"]]
    assert "api" in areas
    assert "docs" not in areas
    assert ask("handover", "Di Lark")["code"] == []


def test_nobody_is_called_undeclared_who_is_named_elsewhere(ask):
    # Bo is no owner of api/, but he is one of src/store.
    assert ask("repo", "harbor")["ownership"]["undeclared_experts"] == ["Ana Quill", "Fo Under"]


def test_merges_stand_in_where_no_review_is_recorded(ask):
    found = ask("reviewers", "src/store/a.py", "--author", "Bo Marsh", "--limit", 2)
    assert [row["name"] for row in found if not row["is_learner"]] == ["Mo Tern", "Ana Quill"]
