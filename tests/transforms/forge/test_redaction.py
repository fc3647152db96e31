import pytest
from forge_facts import facts_of
from github_server import comment, commit, issue, pull, review, user

from profilehouse.transforms.forge.redaction import forgotten_accounts, redacted
from profilehouse.transforms.people.erasure import Erasures, Trace
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.hashes import address_key
from profilehouse.transforms.people.recognition import kept_keys

HERS, BEN = "Zelda Xanthorpe <zx@acme.example>", user(2, "ben", "Ben Tarn")


@pytest.fixture(scope="module")
def erasures():
    """She was forgotten when only git knew her."""
    identity = {"name": "Zelda Xanthorpe", "address_keys": [address_key("zx@acme.example")]}
    known = Erasures("salt", ())
    nothing = Evidence(0, 0, None, None, None, [], False, [], False, [])
    known.add(Trace(identity["name"], True, sorted(kept_keys(identity, "k")), None, nothing))
    return known


def sends(who, times, linked=None):
    return [pull(n, who, commits=[commit(f"c{n}", HERS, linked)]) for n in range(times)]


NAMED, NAMELESS = user(1, "own", "Zelda Xanthorpe"), user(1, "own")


@pytest.mark.parametrize(
    ("items", "logins"),
    [
        pytest.param(sends(BEN, 1, NAMELESS), ["own"], id="the forge links her address"),
        pytest.param(sends(NAMED, 1), ["own"], id="her name and her commits"),
        pytest.param(sends(NAMELESS, 3), ["own"], id="a habit"),
        pytest.param([pull(1, BEN, reviews=[review(NAMED, 1)])], ["own"], id="a reviewer"),
        pytest.param(sends(BEN, 3), [], id="a colleague who sends her commits"),
        pytest.param(sends(NAMELESS, 1), [], id="one request"),
        pytest.param([issue(1, NAMED)], [], id="a namesake"),
        pytest.param([], [], id="nothing"),
    ],
)
def test_an_account_is_erased_if_it_would_have_been_joined_to_her(erasures, items, logins):
    facts = facts_of(*items)
    theirs = forgotten_accounts(facts, erasures, judged=())
    assert theirs["login"].to_list() == logins
    assert "own" not in redacted(facts, theirs, erasures)["forge_accounts"]["login"] or not logins


def test_what_she_did_stays_as_nobody_s_and_others_words_lose_her_name(erasures):
    facts = facts_of(
        pull(1, NAMED, merged=(NAMED, 1), commits=[commit("c", HERS, NAMED)]),
        issue(2, BEN, title="Ask @own or Xanthorpe, Zelda", comments=[comment(NAMED, 1)])
        | {"labels": [{"name": "bug"}, {"name": "for zelda-xanthorpe"}]},
    )
    after = redacted(facts, forgotten_accounts(facts, erasures, judged=()), erasures)
    assert after["forge_items"]["title", "labels", "merger_key"].rows() == [
        ("Ask @[forgotten] or [forgotten]", ["bug", "for [forgotten]"], None),
        (None, [], None),
    ]
    assert after["forge_events"]["event", "account_key"].rows() == [("comment", None)]
    assert after["forge_commits"]["identity_key", "address_key"].rows() == [(None, None)]
    assert after["forge_repository"]["digest"][0] != facts["forge_repository"]["digest"][0]
