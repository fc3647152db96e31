from datetime import datetime

import pytest
from identities import history, matched

from profilehouse.transforms.people.bots import is_bot

BOTS = (
    "sweeper[bot]; Release Bot; ci-bot; KilnMergeBot; Kiln Robot; dependabot; Lantern Bot; "
    "Jenkins Lantern CI; lantern-automation; lantern-release-ci; GitHub Action; Lantern CI; "
    "bot-lantern; Hosted Weblate; Build Server; kiln-autoroll; Azure Pipelines; "
    "Lantern Team; lantern authors; Copybara-Service; A. Unique TensorFlower; A Googler"
).split("; ")
PEOPLE = (
    "Ines Talbot; Abbot Keel; Botond Vass; Chabot; Robotham; Jan Bot; Maelle Le Bot; "
    "Lee Jenkins; Travis Quill; Claude Verne; Devin; Wen Ci; Ci Wen; Ada Bors; talbot; "
    "Orla Vint (Lamps Team); Ana Quill - Lamps Team; Orla Gardener"
).split("; ")


def traits(contact):
    return history((contact, "Trim"))["identity_traits"].row(0, named=True)


def test_a_name_is_judged_alike_in_a_page_and_in_git():
    names = BOTS + PEOPLE
    commits = [(f"{name} <x{number}@acme.example>", "Trim") for number, name in enumerate(names)]
    in_git = history(*commits)["identity_traits"].filter("is_bot")["name"]
    assert set(filter(is_bot, names)) == set(in_git) == set(BOTS)


@pytest.mark.parametrize(
    ("contact", "expected"),
    [
        ("Sweeper <1+sweeper[bot]@users.noreply.github.com>", True),
        ("Sweeper <sweeper-bot@acme.example>", True),
        ("Sweeper <sweeper@kiln.iam.gserviceaccount.com>", True),
        ("Jan Bot <jan.bot@acme.example>", False),
        ("Lee Jenkins <jenkins@acme.example>", False),
        ("Ana Quill <release-bot@acme.example>", False),
    ],
)
def test_an_address_shows_a_bot_unless_the_name_is_a_persons(contact, expected):
    assert traits(contact)["is_bot"] == expected


def test_a_tool_is_a_bot():
    assert traits("Claude <noreply@anthropic.com>")["is_bot"]


SYNC = "Update common files to v1.{}"


@pytest.mark.parametrize(
    ("author", "message", "is_timed", "expected"),
    [
        ("lampbot <lamps@acme.example>", SYNC, False, "bot"),
        ("lampbot <lamps@acme.example>", "wip", False, "possible"),
        ("wickd <wickd@acme.example>", SYNC, True, "bot"),
        ("wickd <wickd@acme.example>", SYNC + " [skip ci]", False, "bot"),
        ("wickd <wickd@acme.example>", SYNC, False, "possible"),
        ("wickd <wickd@acme.example>", "Update wick{}.py", False, "person"),
        ("Lantern Keeper <k@acme.example>", "wip\n\nGitOrigin-RevId: 12", False, "bot"),
        ("orla <no-reply@acme.example>", "wip\n\nGitOrigin-RevId: 12", False, "bot"),
        ("orla <orla@acme.example>", "wip\n\nGitOrigin-RevId: 12", False, "person"),
        ("orla <orla@acme.example>", SYNC + "\n\nGitOrigin-RevId: 12", False, "possible"),
        ("Acme Open Source <o@acme.example>", "wip\n\nGitOrigin-RevId: 12", False, "bot"),
        ("lampmachine <lamps@acme.example>", SYNC, False, "bot"),
        ("Acme Jenkins <jenkins@acme.example>", "wip", False, "bot"),
        ("machine42 <m@acme.example>", "wip", False, "person"),
        ("Martin <martin@acme.example>", SYNC, False, "person"),
        ("Orla Vint <orla@acme.example>", SYNC, False, "person"),
        ("Orla Vint <orla@acme.example>", SYNC, True, "possible"),
        ("Orla Jenkins <jenkins@acme.example>", "wip", False, "person"),
        ("Ana Quill <ci@acme.example>", SYNC + " [skip ci]", True, "possible"),
        ("jtalbot <jt@acme.example>", "wip", False, "person"),
    ],
)
def test_automation_is_told_by_what_it_does(author, message, is_timed, expected):
    times = [[datetime(2025, 1, day, 3, day)] if is_timed else [] for day in range(1, 21)]
    commits = [(author, message.format(number), *time) for number, time in enumerate(times)]
    found = history(*commits, *[("Ben Tarn <ben@acme.example>", "wip")] * 5)["identity_traits"]
    row = found.remove(name="Ben Tarn").row(0, named=True)
    assert ("bot" if row["is_bot"] else "possible" if row["bot_signs"] else "person") == expected


def test_a_full_name_on_a_hundred_commits_of_one_form_is_suggested():
    commits = [("Wick Steward <w@acme.example>", SYNC.format(number)) for number in range(100)]
    assert history(*commits)["identity_traits"].select("is_bot", "bot_signs").rows() == [
        (False, ["repeats"])
    ]


def test_an_hour_that_everybody_commits_at_is_no_timer():
    authors = "wickd <wickd@acme.example>", "Ben Tarn <ben@acme.example>"
    commits = [(who, SYNC, datetime(2025, 1, day, 12)) for who in authors for day in range(1, 21)]
    assert not history(*commits)["identity_traits"]["is_bot"].any()


@pytest.mark.parametrize(
    ("signs", "commits", "expected"),
    [
        (["name", "repeats"], 9, True),
        (["repeats", "clockwork"], 1, True),
        (["repeats", "clockwork"], 9, False),
    ],
)
def test_one_name_and_address_is_a_bot_in_all_repositories_or_none(signs, commits, expected):
    contacts = "wickd <w@acme.example>", "wickd <w@acme.example> in other"
    matcher = matched(*contacts, is_bot=[True, False], bot_signs=[signs, []], commits=[50, commits])
    assert [each.is_bot for each in matcher.identities] == [expected, expected]
    assert matcher.people.of(1) == matcher.people.of(2)


def test_a_script_under_somebodys_own_login_does_not_make_a_bot_of_that_name():
    contacts = (
        "ovint <7+ovint@users.noreply.github.com>",
        "ovint <o@a.example>",
        "Orla Vint <o@a.example>",
    )
    signs = [["repeats", "clockwork"]] * 2 + [[]]
    matcher = matched(*contacts, is_bot=[True, True, False], bot_signs=signs, commits=[16, 1, 99])
    assert not any(each.is_bot for each in matcher.identities)
    assert matcher.people.of(1) == matcher.people.of(3)


def test_a_name_is_never_missing():
    assert traits("<1+aquill@users.noreply.github.com>")["name"] == "aquill"
    assert traits("<ana@acme.example>")["name"].startswith("Unnamed ")
