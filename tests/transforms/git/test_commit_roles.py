import polars as pl
import pytest

from profilehouse.schemas.git.identities import PAIR_MEMBERS
from profilehouse.schemas.git.merges import COMMIT_MERGES
from profilehouse.transforms.git.derivation import Derivation, empty

ADDRESSES = {"ana": "a", "ana, misspelt": "a", "bo": "b", "cy": "c"}


def roles(*credits, is_merge=False):
    people = [
        {"sha": "1", "identity_key": who, "credit": credit, "position": position}
        for position, (who, credit) in enumerate(credits)
    ]
    identities = [{"identity_key": who, "address_keys": [key]} for who, key in ADDRESSES.items()]
    reading = {
        "commits": pl.DataFrame({"sha": "1", "is_merge": is_merge}),
        "commit_people": pl.DataFrame(people),
        "identities": pl.DataFrame(identities),
        "commit_merges": empty(COMMIT_MERGES),
        "pair_members": empty(PAIR_MEMBERS),
    }
    return Derivation(reading)["commit_roles"].select("identity_key", "role").rows()


@pytest.mark.parametrize(
    ("trailer", "role"),
    [
        ("co-authored-by", "coauthor"),
        ("coauthored by", "coauthor"),
        ("co-developed-by", "coauthor"),
        ("paired-with", "coauthor"),
        ("reviewed-by", "reviewer"),
        ("acked-by", "reviewer"),
        ("approved-by", "reviewer"),
        ("committer", "committer"),
    ],
)
def test_a_trailer_gives_a_role(trailer, role):
    assert roles(("ana", "author"), ("bo", trailer)) == [("ana", "author"), ("bo", role)]


@pytest.mark.parametrize("trailer", ["signed-off-by", "reported-by", "tested-by", "cc"])
def test_other_trailers_give_none(trailer):
    assert roles(("ana", "author"), ("bo", trailer)) == [("ana", "author")]


def test_nobody_is_their_own_coauthor_or_reviewer():
    own = ("ana", "committer"), ("ana", "reviewed-by"), ("ana, misspelt", "co-authored-by")
    assert roles(("ana", "author"), *own) == [("ana", "author"), ("ana", "committer")]


def test_two_trailers_for_one_role_count_once():
    assert roles(("bo", "reviewed-by"), ("bo", "acked-by")) == [("bo", "reviewer")]


def test_a_merge_has_no_roles():
    assert roles(("ana", "author"), is_merge=True) == []
