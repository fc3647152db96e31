import shutil

import pytest
from pages import page
from profile_files import turn_into_profile_files
from repositories import ANA, BO, Repo
from running import invoke, query, save, value

import profilehouse
from profilehouse import write_readings
from profilehouse.errors import ProfilehouseError
from profilehouse.queries.search import find_one

AT_BIRCH = "Ana Quill <wick@birch.example>"
ON_THE_FORGE = "wick42 <7+wick42@users.noreply.github.com>"
PEOPLE = "select contributor_id, name, commits from contributors order by 1"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("identities")
    repo = Repo.create(folder / "lantern")
    for author in (ANA, ANA, AT_BIRCH, BO, "Bo <b@cedar.example>", "Bo Tarn <t@cedar.example>"):
        repo.commit(author=author)
    repo.commit("Trim\n\nSigned-off-by: Ana Quill <wick42@cedar.example>", author=ON_THE_FORGE)
    mailmap = {".mailmap": "Bo Marsh <bo@birch.example> <old@birch.example>\n"}
    repo.commit("Map", mailmap, author="zed <old@birch.example>")
    repo.commit(author="bmarsh <x@cedar.example>")
    return profilehouse.run(None, folder / "loaded.duckdb", repos=[repo.path]).warehouse


@pytest.fixture
def copy(loaded, tmp_path):
    return shutil.copy(loaded, tmp_path)


def test_identities_say_why_they_are_joined(loaded):
    rows = "select name, identity_name, login, domain, evidence from identities order by capture_id"
    assert query(loaded, rows) == [
        ("Ana Quill", "Ana Quill", None, "acme.example", "the same full name"),
        ("Ana Quill", "Ana Quill", None, "birch.example", "the same full name"),
        ("Bo Marsh", "Bo Marsh", None, "birch.example", ".mailmap"),
        ("Bo", "Bo", None, "cedar.example", None),
        ("Bo Tarn", "Bo Tarn", None, "cedar.example", None),
        ("Ana Quill", "wick42", "wick42", "users.noreply.github.com", "the same handle"),
        ("Bo Marsh", "zed", None, "birch.example", ".mailmap"),
        ("bmarsh", "bmarsh", None, "cedar.example", None),
    ]
    suggested = "select name, other_name, reason, commits from possible_duplicates"
    assert query(loaded, suggested) == [("bmarsh", "Bo Marsh", "similar_handle", 3)]


@pytest.mark.parametrize(
    "typed",
    [
        "1",
        "ana quill",
        "Ana",
        "@Wick42",
        "@wick",
        "WICK@birch.example",
        ANA,
        "wick42@cedar.example",
    ],
)
def test_a_person_is_found_by_id_name_login_or_address(loaded, typed):
    with profilehouse.connect(loaded) as connection:
        assert find_one(connection, typed) == 1


def test_an_unknown_address_finds_nobody(loaded):
    with profilehouse.connect(loaded) as db, pytest.raises(ProfilehouseError, match="Nobody"):
        find_one(db, "ana@birch.example")


def test_an_ambiguous_name_lists_the_candidates_and_changes_nothing(copy):
    refused = invoke("merge", "Ana Quill", "marsh b", "--warehouse", copy)
    assert refused.exit_code == 1
    assert "2  Bo Marsh, commits: 2, in local/lantern" in refused.stderr
    assert "5  bmarsh" in refused.stderr
    assert value(copy, "select count(*) from decisions") == 0


@pytest.mark.slow
def test_ids_and_decisions_carry_over_from_profile_files_to_readings(tmp_path, warehouse):
    repo = Repo.create(tmp_path / "lantern")
    for author in (ANA, AT_BIRCH, BO, "zed <z@cedar.example>"):
        repo.commit(author=author)
    write_readings([str(repo)], tmp_path / "files")
    turn_into_profile_files(tmp_path / "files")
    profilehouse.run(tmp_path / "files", warehouse)
    assert invoke("merge", "zed", "bo@birch.example", "--warehouse", warehouse).exit_code == 0
    assert invoke("split", "Ana", "wick@birch.example", "--warehouse", warehouse).exit_code == 0
    before = query(warehouse, PEOPLE)
    assert sorted(row[1:] for row in before) == [
        ("Ana Quill", 1),
        ("Ana Quill", 1),
        ("Bo Marsh", 2),
    ]

    profilehouse.run(None, warehouse, repos=[repo.path])
    assert query(warehouse, PEOPLE) == before
    assert value(warehouse, "select count(*) from commits where sha is not null") == 4


@pytest.mark.slow
def test_a_split_holds_against_all_evidence_in_later_readings(copy, tmp_path):
    assert invoke("split", "wick42", "wick@birch.example", "--warehouse", copy).exit_code == 0
    other = Repo.create(tmp_path / "other")
    for author in (ANA, AT_BIRCH, "aq <wick@birch.example>"):
        other.commit("Elsewhere", author=author)
    profilehouse.run(None, copy, repos=[other.path])
    anas = "select contributor_id, commits from contributors where name = 'Ana Quill' order by 1"
    assert query(copy, anas) == [(1, 4), (6, 3)]
    assert value(copy, "select count(*) from possible_duplicates where name = 'Ana Quill'") == 0

    invoke("undo", 1, "--warehouse", copy)
    assert query(copy, anas) == [(1, 7)]
    assert value(copy, "select contributor_id from contributor_aliases where alias_id = 6") == 1


@pytest.mark.slow
def test_a_possible_bot_is_suggested_until_it_is_marked(tmp_path, warehouse):
    repo = Repo.create(tmp_path / "lantern")
    for number in range(10):
        repo.commit(f"Refresh the tide tables to {number}", author="wickd <wickd@acme.example>")
    profilehouse.run(None, warehouse, repos=[repo.path])
    suggested = "select name, commits, evidence from possible_bots"
    assert query(warehouse, suggested) == [
        ("wickd", 10, "Nearly every subject has one of a few forms.")
    ]
    assert "1 contributor may be automation" in invoke("status", "--warehouse", warehouse).stdout
    assert invoke("mark", "wickd", "human", "--warehouse", warehouse).exit_code == 0
    assert query(warehouse, suggested) == []


def test_a_page_is_joined_to_git_by_a_month_and_suggested_without_one(copy, inbox):
    ana = page("Ana Quill", {"2025-01": 4}, ["acme/lantern"])
    profilehouse.run(
        save(inbox, ana=ana, bo=page("Bo Tarn", {"2024-01": 1}, ["acme/lantern"])), copy
    )
    assert value(copy, "select contributor_id from contributors where name = 'Ana Quill'") == 1
    assert (
        value(copy, "select name from possible_duplicates where reason = 'page_and_git'")
        == "Bo Tarn"
    )
