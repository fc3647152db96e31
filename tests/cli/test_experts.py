import csv
import io
import json

import pytest
from pages import cut_before, page
from running import invoke, save

import profilehouse

SIX = ("Caching", "Debugging", "Docker", "Logging", "Profiling", "Testing")


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experts")
    (folder / "words.toml").write_text('[synonyms]\nKubernetes = ["helmsman"]\n')
    pages = {
        "ada": page(
            "Ada",
            {"2025-01": 1, "2025-02": 1},
            ["Acme/Fleet"],
            skills=("Docker", "Kubernetes"),
            organization="acme.example",
        ),
        "bea": page("=Bea", {"2025-05": 90}, ["birch/leaf"], skills=("k8s",), languages=("C",)),
        "cy": page("Cy", {"2025-04": 1}, ["birch/leaf"], skills=(*SIX, "kubernetes")),
        "di": cut_before(page("Di", repos=["Acme/Fleet"]), "Quality Metrics"),
        "bot": page("tidy[bot]", skills=("Kubernetes",)),
    }
    profilehouse.run(save(folder / "pages", **pages), folder / "w.duckdb")
    (folder / "words.toml").unlink()
    return folder / "w.duckdb"


def experts(warehouse, *arguments):
    return invoke("experts", *arguments, "--warehouse", warehouse)


def found(warehouse, *arguments):
    return json.loads(experts(warehouse, *arguments, "--format", "json").stdout)


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("Kubernetes", ["Ada", "=Bea", "Cy"]),
        ("K8S kubernetes", ["Ada", "=Bea", "Cy"]),
        ("helmsman", ["Ada", "=Bea", "Cy"]),
        ("k8s docker", ["Ada", "Cy"]),
        ("c", ["=Bea"]),
        ("c rust", []),
        ("k8s --repo acme/FLEET", ["Ada"]),
        ("k8s --repo leaf", ["=Bea", "Cy"]),
        ("k8s --org @ACME.example", ["Ada"]),
        ("k8s --since 2025-04", ["=Bea", "Cy"]),
        ("k8s --since 2025-05-20", ["=Bea"]),
        ("k8s --limit 1", ["Ada"]),
    ],
)
def test_who_matches(warehouse, arguments, names):
    assert [row["name"] for row in found(warehouse, *arguments.split())] == names


def test_each_match_says_why(warehouse):
    ada, _, cy = found(warehouse, "k8s")
    assert (ada["active_months"], ada["last_month"]) == (2, "2025-02-01")
    assert ada["why"] == (
        "Kubernetes: in Acme/Fleet (2 active months, the last in Feb 2025), "
        "and on the profile's list."
    )
    assert cy["why"] == "Kubernetes: on the profile's list only."


@pytest.mark.parametrize(
    ("options", "searched", "unsearched"),
    [
        ((), "3 matches among 3 people", "1 person has"),
        (("--repo", "acme/fleet"), "1 match among 1 person", "1 person has"),
        (("--repo", "birch/leaf"), "2 matches among 2 people", "0 people have"),
    ],
)
def test_it_says_how_many_have_no_skills_to_search(warehouse, options, searched, unsearched):
    said = experts(warehouse, "k8s", *options).stderr
    assert searched in said
    assert f"{unsearched} no skills to search" in said


@pytest.mark.parametrize(
    ("arguments", "near"),
    [
        ("kubernets", "Kubernetes"),
        ("k8s --repo acme/flet", "Acme/Fleet"),
        ("k8s --org acme", "acme.example"),
    ],
)
def test_a_word_that_is_nowhere_gets_near_ones(warehouse, arguments, near):
    result = experts(warehouse, *arguments.split())
    assert (result.exit_code, result.stdout) == (0, "")
    assert f"Nearest: {near}." in result.stderr


def test_the_table_has_a_line_for_each_person(warehouse):
    header, _, ada = experts(warehouse, "k8s", "--limit", 1).stdout.splitlines()
    assert header.split() == ["id", "name", "organization", "why"]
    assert ada.split()[1:5] == ["Ada", "acme.example", "Kubernetes:", "in"]


def test_csv_guards_a_name_that_a_spreadsheet_would_run(warehouse):
    rows = csv.DictReader(io.StringIO(experts(warehouse, "c", "--format", "csv").stdout))
    assert [row["name"] for row in rows] == ["'=Bea"]


@pytest.mark.parametrize("arguments", [(), (" ",), ("c", "--since", "May"), ("c", "--org", "")])
def test_wrong_usage_exits_with_2(warehouse, arguments):
    assert experts(warehouse, *arguments).exit_code == 2
