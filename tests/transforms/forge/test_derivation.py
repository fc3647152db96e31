import pytest
from forge_facts import facts_of
from github_server import START, comment, commit, drafted, issue, pull, ready, review, user

from profilehouse.transforms.forge.derivation import derived

ANA, BEN = user(1, "ana", "Ana Quill"), user(2, "ben")


def test_a_request_is_ready_whenever_it_is_no_draft():
    facts = facts_of(
        pull(1, ANA),
        pull(2, ANA, isDraft=True),
        pull(3, ANA, timelineItems=[ready(2)]),
        pull(4, ANA, timelineItems=[drafted(1), ready(3), ready(4), drafted(5)], isDraft=True),
        issue(5, ANA),
    )
    spells = [
        (number, *(at and (at - START).days for at in times))
        for number, *times in derived(facts)["ready_spells"].rows()
    ]
    assert spells == [(1, 0, None), (3, 2, None), (4, 0, 1), (4, 3, 5)]


@pytest.mark.parametrize(
    ("account", "expected"),
    [
        (user(3, "dependabot", kind="Bot"), ("dependabot[bot]", True, None)),
        (
            user(3, "copilot-swe-agent", kind="Bot"),
            ("copilot-swe-agent[bot]", True, "GitHub Copilot"),
        ),
        (user(3, "coderabbitai"), ("coderabbitai", True, "CodeRabbit")),
        (user(3, "codecov-commenter"), ("codecov-commenter", True, None)),
        (user(3, "tidemergebot"), ("tidemergebot", True, None)),
        (user(3, "tide-ci-robot", "Tide Prow Robot"), ("Tide Prow Robot", True, None)),
        (user(3, "jtalbot"), ("jtalbot", False, None)),
        (user(3, "robot-fan"), ("robot-fan", False, None)),
        (user(3, "claude", "Claude Marsh"), ("Claude Marsh", False, None)),
    ],
)
def test_programs_are_told_from_people(account, expected):
    traits = derived(facts_of(issue(1, account)))["account_traits"]
    assert traits["name", "is_bot", "ai_tool"].rows() == [expected]


def test_whoever_only_comments_is_not_credited():
    request = pull(1, ANA, comments=[comment(user(3, "cy"), 1)], reviews=[review(BEN, 1)])
    traits = derived(facts_of(request))["account_traits"]
    assert dict(traits["name", "is_credited"].rows()) == {
        "Ana Quill": True,
        "ben": True,
        "cy": False,
    }


def test_only_a_request_with_one_author_s_own_commits_speaks_for_that_author():
    own, eve = "Ben Tarn <ben@birch.example>", "Eve Lund <eve@elm.example>"
    facts = facts_of(
        pull(1, BEN, commits=[commit("a", own), commit("b", own)], merge=commit("m", eve)),
        pull(5, BEN, commits=[commit("w", own, committer="GitHub")]),
        pull(2, BEN, commits=[commit("c", own), commit("d", eve)]),
        pull(3, BEN, commits=[commit("e", eve, committer="Ben Tarn")]),
        pull(4, BEN, commits=[commit("f", "Ana Quill <ana@acme.example>", ANA), commit("g", own)]),
    )
    authors = derived(facts)["account_authors"].join(facts["forge_accounts"], on="account_key")
    assert sorted(authors["login", "is_confirmed", "requests"].rows()) == [
        ("ana", True, 0),
        ("ben", False, 2),
    ]
