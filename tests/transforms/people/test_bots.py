import pytest
from identities import identities

from profilehouse.schemas.git.ai import TOOL_IDENTITIES
from profilehouse.transforms.git.derivation import empty
from profilehouse.transforms.git.identities import identity_traits
from profilehouse.transforms.people.bots import is_bot

BOTS = (
    "sweeper[bot]; Release Bot; ci-bot; KilnMergeBot; Kiln Robot; dependabot; Lantern Bot; "
    "Jenkins Lantern CI; lantern-automation; lantern-release-ci; GitHub Action; Lantern CI; "
    "bot-lantern; Hosted Weblate; Build Server; kiln-autoroll; Azure Pipelines"
).split("; ")
PEOPLE = (
    "Ines Talbot; Abbot Keel; Botond Vass; Chabot; Robotham; Jan Bot; Maelle Le Bot; "
    "Lee Jenkins; Travis Quill; Claude Verne; Devin; Wen Ci; Ci Wen; Ada Bors; talbot"
).split("; ")


def traits(contact):
    return identity_traits(identities(contact), empty(TOOL_IDENTITIES)).row(0, named=True)


@pytest.mark.parametrize("name", BOTS + PEOPLE)
def test_a_name_is_judged_alike_in_a_page_and_in_git(name):
    assert is_bot(name) == traits(f"{name} <x@acme.example>")["is_bot"] == (name in BOTS)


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
    table = identities("Helper <helper@acme.example>")
    assert identity_traits(table, table.select("identity_key"))["is_bot"].to_list() == [True]


def test_a_name_is_never_missing():
    assert traits("<1+aquill@users.noreply.github.com>")["name"] == "aquill"
    assert traits("<ana@acme.example>")["name"].startswith("Unnamed ")
