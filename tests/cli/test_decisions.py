import json

import pytest
from pages import page
from running import invoke, query, save, value
from snapshots import views_of

import profilehouse

pytestmark = pytest.mark.slow

LATER = {"2025-04": 3, "2025-03": (4, 1), "2025-01": (2, 1)}


@pytest.fixture
def people(inbox, warehouse):
    """Odile (1) has captures 1 and 2. Ivo is 2, and Una is 3."""
    save(inbox, a=page(), b=page(months=LATER), c=page("Ivo Brand", {"2024-06": 9}))
    profilehouse.run(save(inbox, d=page("Una Weld")), warehouse)
    return lambda *arguments: invoke(*arguments, "--warehouse", warehouse)


def owners(warehouse):
    return [
        row[0]
        for row in query(warehouse, "select contributor_id from captures order by capture_id")
    ]


def test_a_merge_outlives_runs_and_rebuilds_and_is_undone_with_nothing_lost(
    people, inbox, warehouse
):
    assert people("merge", 3, 2).exit_code == 0
    profilehouse.run(save(inbox, e=page("Una Weld", LATER)), warehouse)
    people("rebuild")
    assert owners(warehouse) == [1, 1, 2, 2, 2]
    assert (
        value(warehouse, "select contributor_id from contributor_aliases where alias_id = 3") == 2
    )

    assert people("undo", 1).exit_code == 0
    assert owners(warehouse) == [1, 1, 2, 3, 3]
    profilehouse.run(inbox, fresh := warehouse.with_name("fresh.duckdb"))
    assert views_of(warehouse) == views_of(fresh)


def test_a_split_leaves_the_id_with_those_who_stay_and_can_be_undone(people, warehouse):
    before = views_of(warehouse)
    assert people("split", 1, 1).exit_code == 0
    people("rebuild")
    assert owners(warehouse) == [4, 1, 2, 3]
    assert value(warehouse, "select count(*) from possible_duplicates") == 0
    people("undo", 1)
    assert owners(warehouse) == [1, 1, 2, 3]
    assert views_of(warehouse) == before


def test_a_split_and_a_merge_reverse_each_other(people, warehouse):
    people("merge", 2, 3)
    people("split", 2, 4)
    assert owners(warehouse) == [1, 1, 2, 3]
    people("split", 1, 2)
    people("merge", 1, 4)
    assert owners(warehouse) == [1, 1, 2, 3]


def test_an_organization_stays_with_the_id_through_a_split(people, warehouse):
    people("organization", 1, "https://www.Quill.example/")
    people("split", 1, 2)
    known = "select contributor_id, organization from contributors where organization not null"
    assert query(warehouse, known) == [(1, "quill.example")]


def test_a_split_holds_against_a_shared_url(inbox, warehouse):
    texts = page(), page(months={"2024-06": 9})
    rows = [{"text": text, "url": "https://profiles.example/o"} for text in texts]
    (inbox / "crawl.jsonl").write_text("\n".join(map(json.dumps, rows)))
    profilehouse.run(inbox, warehouse)
    assert invoke("split", 1, 2, "--warehouse", warehouse).exit_code == 0
    assert owners(warehouse) == [1, 2]


@pytest.mark.parametrize(
    "saved",
    [
        b"contributor_id,organization\n2,Quill.example\n3,\n",
        b"contributor_id,organization\n1,Unknown\n2,Quill.example\n3,N/A\n",
        "Our people\r\n\r\nOrganization;Name;Contributor ID\r\n@quill.example;Ivo;2,0\r\n".encode(
            "utf-16"
        ),
    ],
)
def test_organizations_from_a_file_are_marked_as_the_users(people, warehouse, tmp_path, saved):
    (tmp_path / "ours.csv").write_bytes(saved)
    assert people("organization", "--csv", tmp_path / "ours.csv").exit_code == 0
    known = "select name, organization, organization_source from contributors"
    assert query(warehouse, f"{known} where organization not null") == [
        ("Ivo Brand", "quill.example", "user")
    ]


def test_decisions_from_a_file_are_recorded_all_or_none(people, warehouse, tmp_path):
    file = tmp_path / "merges.csv"
    file.write_text("contributor_id,other_contributor_id\n1,2\n2,99\n")
    refused = people("merge", "--csv", file)
    assert (refused.exit_code, f"{file}:3" in refused.stderr) == (1, True)
    assert owners(warehouse) == [1, 1, 2, 3]

    file.write_text("contributor_id,other_contributor_id\n1,2\n2,3\n")
    people("merge", "--csv", file)
    assert owners(warehouse) == [1, 1, 1, 1]
    file.write_text("contributor_id,capture_id\n1,1\n1,2\n")
    people("split", "--csv", file)
    assert owners(warehouse) == [1, 1, 2, 2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("merge", 1, 99), "No contributor has the id 99"),
        (("split", 1), "captures of Odile Varnhagen (1): 2, 1"),
        (("split", 1, 3), "Name some"),
        (("undo", 7), "no decision 7"),
    ],
)
def test_an_impossible_decision_is_refused(people, arguments, words):
    refused = people(*arguments)
    assert (refused.exit_code, words in refused.stderr) == (1, True)


def test_a_merge_whose_months_outnumber_its_total_is_noted(people, inbox, warehouse):
    noted = "select path, message from data_issues where code = 'captures_disagree'"
    assert query(warehouse, noted) == []
    people("merge", 2, 3)
    ((path, message),) = query(warehouse, noted)
    assert (path, "add up to 15, but the total is 9" in message) == (str(inbox / "c.txt"), True)
