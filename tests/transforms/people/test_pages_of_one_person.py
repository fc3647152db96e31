import json

import pytest
from pages import page
from running import query, value

import profilehouse
from profilehouse.transforms.people.bare_repos import with_bare_repos
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.renaming import is_one_renamed


def evidence(number, months=(4, 2), repos=("acme/ink-pot",)):
    """`months` are the commits of successive months."""
    shown = [(24_300 + place, commits, 0) for place, commits in enumerate(months)][::-1]
    return Evidence(number, sum(months), 0, 0, len(months), shown, True, repos, False, repos)


@pytest.mark.parametrize(
    ("name", "later", "expected"),
    [
        ("ana marsh", evidence(2, (4, 3, 1)), True),
        ("wickwright", evidence(2, (4, 3, 1)), True),
        ("ben tarn", evidence(2), False),
        ("ben tarn", evidence(2, (9, 9, 9)), False),
        ("ben quill", evidence(2, (1, 9)), False),
        ("ben quill", evidence(2, (4, 3, 1), ["birch/nib"]), False),
    ],
)
def test_a_url_is_a_renamed_persons_only_if_the_history_goes_on(name, later, expected):
    assert is_one_renamed([("ana quill", evidence(1)), (name, later)]) == expected


@pytest.mark.parametrize(
    ("repo", "prose", "is_found"),
    [
        ("acme/ink-pot", "Sped up Ink-Pot.", True),
        ("acme/core", "Worked in the core repository.", True),
        ("acme/core", "Tended the repository core, mostly.", True),
        ("acme/core", "Rewrote the core of the parser.", False),
        ("acme/ink-pot", "Sped up birch/ink-pot and ink-pot-web.", False),
    ],
)
def test_a_repository_is_found_without_its_owner(repo, prose, is_found):
    _, cut = with_bare_repos([evidence(1, repos=[repo]), evidence(2, repos=[])], {2: prose})
    assert (repo in cut.repos) == is_found


def test_two_pages_can_both_lack_the_owner():
    texts = dict.fromkeys((1, 2), "Ran an open-source project in the ink-pot repository.")
    pages = with_bare_repos([evidence(1, repos=[]), evidence(2, repos=[])], texts)
    assert [each.repos for each in pages] == [["ink-pot"], ["ink-pot"]]


def test_a_url_stops_joining_once_it_proves_to_be_a_listing(inbox, warehouse):
    def crawl(file, *texts):
        rows = [{"text": text, "url": "https://profiles.example/all"} for text in texts]
        (inbox / file).write_text("\n".join(map(json.dumps, rows)))
        return profilehouse.run(inbox, warehouse).contributors

    assert crawl("a.jsonl", page(), page(months={"2024-06": 9}, repos=["birch/nib"])) == 1
    assert crawl("b.jsonl", page("Ivo Brand"), page("Una Weld")) == 4
    assert value(warehouse, "select count(*) from data_issues where code = 'shared_url'") == 4


def test_a_cut_page_is_joined_by_a_repository_without_its_owner(inbox, warehouse):
    early = page(summary="Looked after the inkpot repository.")
    (inbox / "early.txt").write_text(early[: early.index("Quality Metrics")])
    (inbox / "late.txt").write_text(
        page(months={"2025-04": 3, "2025-03": (4, 1), "2025-01": (2, 1)})
    )
    profilehouse.run(inbox, warehouse)
    joined = "select contributor_id, evidence from identities"
    assert query(warehouse, joined) == [(1, "the same name and history")] * 2
