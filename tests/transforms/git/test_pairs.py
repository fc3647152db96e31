import pytest
from identities import history

from profilehouse.schemas.git.merges import COMMIT_MERGES
from profilehouse.transforms.git.derivation import empty
from profilehouse.transforms.people.pairs import Colleagues, members_of

ANA, BEN, ORLA = "Ana Quill", "Ben Tarn", "Orla Vint"
COLLEAGUES = Colleagues([(ANA, None), (BEN, "wick42"), ("Ana", None), ("Quill", None)])


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("Ana Quill and Ben Tarn", [ANA, BEN]),
        ("Orla Vint & Ulf Brack", [ORLA, "Ulf Brack"]),
        ("Ana Quill, Ben Tarn and Orla Vint", [ANA, BEN, ORLA]),
        ("Ana Quill, aquill + Orla Vint, ovint", [ANA, ORLA]),
        ("Ben Tarn, Ana Quill", [BEN, ANA]),
        ("Ana Quill/Ben Tarn", [ANA, BEN]),
        ("Ana & Ben", [ANA, BEN]),
        ("aq/bt", [ANA, BEN]),
        ("Quill and Tarn", [ANA, BEN]),
        ("Pair: Ana Quill - Ben Tarn", [ANA, BEN]),
        ("Ana Quill (with Orla Vint)", [ANA, ORLA]),
        ("Van der Brack, Jan Willem", []),
        ("acme/ana", []),
        ("aquill+wick42", [ANA, BEN]),
        ("AQ & BT (pairing)", [ANA, BEN]),
        ("Ana and Paul", [ANA, "Paul"]),
        ("Ana Quill and others", [ANA]),
        ("[forgotten] and Orla Vint", [ORLA]),
        ("Quill, Ana", []),
        ("Brack Tolosa, Ana Maria", []),
        ("Ana Quill, Professor Emeritus", []),
        ("Ana Quill / Acme Lamps", []),
        ("Ana Quill y Tolosa", []),
        ("Research and Development", []),
        ("Lamp Tools & Developer Relations", []),
        ("Quill & Sons", []),
        ("Brack and Vint", []),
        ("ana+git", []),
        ("C++", []),
    ],
)
def test_a_name_is_split_only_into_people(name, members):
    assert members_of(name, COLLEAGUES) == members


@pytest.mark.parametrize(
    ("mailbox", "author", "coauthor"),
    [("pair+ana+ben", ANA, BEN), ("ben+ana", ANA, BEN), ("btarn", BEN, ANA)],
)
def test_a_pairs_author_is_the_owner_of_its_address_or_else_the_first(mailbox, author, coauthor):
    tables = history((f"{ANA} and {BEN} <{mailbox}@acme.example>", "Trim"))
    tables["commit_merges"] = empty(COMMIT_MERGES)
    roles = tables["commit_roles"].join(tables["identity_traits"], on="identity_key", how="left")
    assert dict(roles.select("role", "name").rows()) == {
        "author": author,
        "committer": author,
        "coauthor": coauthor,
    }


def test_a_tool_in_a_pair_has_assisted():
    tables = history((f"{ANA} with Claude <ana@acme.example>", "Trim"))
    assert tables["commit_ai"].select("ai_tool", "ai_role").rows() == [("Claude", "assisted")]
