"""Who and what is taken out of a later reading, when only hashes are left of the person."""

import unicodedata

import polars as pl
import pytest

from profilehouse.schemas.git.reading import SINCE_VERSION_2
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identities_of, identity_key
from profilehouse.transforms.git.derivation import empty
from profilehouse.transforms.people.erasure import Erasures, Trace
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.transforms.people.recognition import kept_keys
from profilehouse.transforms.people.redaction import redacted

ZELDA = "Zélda Xanthörpe"
FORGOTTEN = (
    (ZELDA, "zelda@acme.example"),
    (ZELDA, "77+wickwork@users.noreply.github.com"),
    ("Lê Văn Hùng", "lvh@acme.example"),
    ("Will Page", "wp@acme.example"),
    ("林晓溪", "lxx@acme.example"),
)
ANA = ("Ana Quill", "ana@acme.example")


class NoMailmap:
    aliases = dict

    def resolve(self, contacts):
        return {contact: contact for contact in contacts}


def reading(repo_key, *authors, message="Trim it"):
    contacts = [Contact(*author) for author in authors]
    shas = [str(number) for number in range(len(contacts))]
    people = {"sha": shas, "identity_key": [*map(identity_key, contacts)], "credit": "author"}
    return {
        "repository": pl.DataFrame({"repo_key": [repo_key]}),
        "identities": identities_of(contacts, NoMailmap(), repo_key),
        "commit_people": pl.DataFrame(people),
        "commits": pl.DataFrame({"sha": shas, "message": message}),
        **{table.name: empty(table) for table in SINCE_VERSION_2},
    }


@pytest.fixture(scope="module")
def erased():
    erasures = Erasures("salt", ())
    nothing = Evidence(0, 0, None, None, None, [], False, [], False, ())
    for row in reading("old", *FORGOTTEN)["identities"].to_dicts():
        erasures.add(Trace(row["name"], True, [*kept_keys(row, "old")], None, nothing))
    return lambda given: redacted(given, erasures) or given


@pytest.mark.parametrize(
    ("repo", "name", "address", "is_erased"),
    [
        ("new", ZELDA, "zelda+git@acme.example", True),
        ("new", "zx", "Zel.da@acme.example", True),
        ("new", "Zel Xanthorpe", "zelda+home@acme.example", True),
        ("new", "Z", "wickwork@users.noreply.github.com", True),
        ("new", "Other Name", "77+renamed@users.noreply.github.com", True),
        ("new", "Zelda Xanthoerpe", "wickwork@mail.example", True),
        ("old", "Xanthorpe, Zelda", "z@elsewhere.example", True),
        ("old", "Zelda M. Xanthorpe", "z@elsewhere.example", True),
        ("old", "wickwork", "w@elsewhere.example", True),
        ("old", "Le Van Hung", "h@elsewhere.example", True),
        ("new", ZELDA, "zelda@birch.example", False),
        ("new", "Bo Marsh", "zelda+bo@acme.example", False),
        ("new", "Bo Marsh", "99+wickwork@users.noreply.github.com", False),
        ("new", "wickwork", "w@elsewhere.example", False),
        ("old", "Zelda Marsh", "zelda@birch.example", False),
        ("old", "Lê Văn Hưng", "k9@birch.example", False),
    ],
)
def test_what_would_have_joined_them_erases_and_a_namesake_stays(
    erased, repo, name, address, is_erased
):
    left = erased(reading(repo, ANA, (name, address)))["identities"]["name"]
    assert set(left) == ({ANA[0]} if is_erased else {ANA[0], name})


def test_one_address_gives_away_the_same_name_in_that_repository(erased):
    authors = (ZELDA, "zelda+git@acme.example"), ("Zelda Xanthorpe", "z@mail.example"), ANA
    assert erased(reading("new", *authors))["identities"]["name"].to_list() == [ANA[0]]


@pytest.mark.parametrize(
    "form",
    [
        *(ZELDA, "Zelda Xanthorpe", "ZELDA XANTHOERPE", "Xanthorpe, Zelda", "zelda-xanthorpe"),
        *(unicodedata.normalize("NFD", ZELDA), "zelda.xanthorpe", "ZeldaXanthorpe", "林晓溪"),
        *("xanthorpe_zelda", "Zelda\nXanthorpe", "Page, Will"),
    ],
)
@pytest.mark.parametrize("credited", [(), FORGOTTEN], ids=["elsewhere", "at home"])
def test_every_form_of_the_name_leaves_other_peoples_messages(erased, form, credited):
    message = erased(reading("old", ANA, *credited, message=f"Merge {form}/topic"))["commits"]
    assert message["message"][0] == "Merge [forgotten]/topic"


def test_a_login_goes_only_where_it_means_them(erased):
    given = reading("new", ANA, message="Thank @Wickwork for the wickwork from wickwork/fix")
    expected = "Thank @[forgotten] for the wickwork from [forgotten]/fix"
    assert erased(given)["commits"]["message"][0] == expected


@pytest.mark.parametrize(
    ("author", "message"),
    [(ANA, "The page will load for Zelda"), ((ZELDA, "zelda@birch.example"), f"Thank {ZELDA}")],
)
def test_ordinary_words_and_a_namesakes_name_stay(erased, author, message):
    given = reading("new", author, message=message)
    assert erased(given) is given


def test_a_pair_keeps_only_the_other_name(erased):
    left = erased(reading("new", (f"Ana Quill and {ZELDA}", "pair@acme.example")))["identities"]
    assert left.select("name", "proper_name").rows() == [("Ana Quill and [forgotten]",) * 2]
