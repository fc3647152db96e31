import pytest

from profilehouse.transforms.people.accounts import Claim, join_accounts
from profilehouse.transforms.people.hashes import word_key
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.matching import Matcher


def author(node, name, mailbox="box", is_bot=False, **facts):
    facts = {"commits": 5, "handle_key": word_key(mailbox)} | facts
    return Identity(node, "tide", name, is_bot, [f"address {node}"], domain=f"d{node}.x", **facts)


def account(node, login, name=None, *addresses):
    keys = [f"no-reply {node}", *addresses]
    return Identity(node, "tide", name or login, False, keys, login=login, account=f"hub/{node}")


def outcome(authors, accounts, *claims, reviewers=()):
    """The git identities that each account is joined to, and the reasons of the doubts."""
    matcher = Matcher(authors, People())
    matcher.join_all()
    doubts = join_accounts(matcher, accounts, [Claim(*claim) for claim in claims], {*reviewers})
    of = matcher.people.of
    joined = [[git.node for git in authors if of(git.node) == of(own.node)] for own in accounts]
    return joined, [doubt.reason for doubt in doubts]


ANA = author(1, "Ana Quillon")


@pytest.mark.parametrize(
    ("own", "requests", "expected"),
    [
        (account(9, "zq9", "Ana B. Quillon"), 1, ([[1]], [])),
        (account(9, "aquillon7"), 1, ([[1]], [])),
        (account(9, "box"), 1, ([[1]], [])),
        (account(9, "zq9"), 3, ([[1]], [])),
        (account(9, "zq9"), 2, ([[]], ["sent_commits"])),
        (account(9, "zq9", "Ben Tarn"), 40, ([[]], [])),
        (account(9, "ana", "Ana Marsh"), 1, ([[]], ["sent_commits"])),
    ],
)
def test_sending_somebody_s_commits_joins_only_with_a_like_name_or_as_a_habit(
    own, requests, expected
):
    assert outcome([ANA], [own], (9, 1, False, requests)) == expected


def test_whoever_has_commits_of_their_own_or_sends_those_of_another_account_stays_apart():
    carrier, ben = account(9, "zq9"), author(2, "bt")
    assert outcome([ANA, ben], [carrier], (9, 2, True, 0), (9, 1, False, 9))[0] == [[2]]
    hers = account(8, "aq")
    assert outcome([ANA], [hers, carrier], (8, 1, True, 0), (9, 1, False, 9))[0] == [[1], []]


def test_the_forge_s_word_joins_whatever_the_names_and_on_every_host():
    other_host = account(8, "aq", None, "address 1")._replace(account="tea/8")
    by_number = author(2, "A. Q.", account="hub/9")
    accounts = [other_host, account(9, "zq9", "Nan Marsh", "address 1")]
    assert outcome([ANA, by_number], accounts)[0] == [[1, 2], [1, 2]]


def test_an_agent_at_her_address_and_her_login_s_former_holder_are_not_her():
    agent = author(1, "Cursor Agent", is_bot=True)
    former = author(2, "Ben Tarn", login="aq")
    hers = account(9, "aq", "Ana Quillon", "address 2")
    assert outcome([agent, former], [hers], (9, 1, True, 3))[0] == [[]]


def test_a_namesake_is_joined_only_as_the_one_reviewer_of_that_name():
    namesake, second = account(9, "zq9", "Ana Quillon"), account(8, "zq8", "Ana Quillon")
    assert outcome([ANA], [namesake]) == ([[]], ["same_name"])
    assert outcome([ANA], [namesake], reviewers=[9]) == ([[1]], [])
    assert outcome([ANA], [namesake, second], reviewers=[9]) == ([[], []], [])
