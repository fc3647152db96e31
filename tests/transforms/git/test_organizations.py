import polars as pl
import pytest
from identities import contact, identities

from profilehouse.sources.git.identities import identity_key
from profilehouse.transforms.git.derivation import Derivation
from profilehouse.transforms.git.domains import employer_of, organization_of


def organizations(*contacts):
    no_tools = pl.DataFrame(schema={"identity_key": pl.String})
    tables = Derivation({"identities": identities(*contacts), "tool_identities": no_tools})
    found = dict(tables["identity_organizations"].select("identity_key", "organization").rows())
    return [found.get(identity_key(contact(who))) for who in contacts]


@pytest.mark.parametrize(
    ("domain", "organization"),
    [
        ("us.labs.acme.example", "acme.example"),
        ("build-7.quillworks.co.uk", "quillworks.co.uk"),
        ("cs.quillworks.edu.au", "quillworks.edu.au"),
        ("mail.cable-works.com", "cable-works.com"),
        ("mail.cable.co.uk", "cable.co.uk"),
        ("facebook.com", "facebook.com"),
    ],
)
def test_an_organization_is_a_registrable_domain(domain, organization):
    assert organization_of(domain) == organization


def test_providers_aliases_and_reserved_domains_are_none():
    domains = """
        gmail.com vip.163.com yahoo.com.sg slmail.me mailinator.com privaterelay.appleid.com
        users.noreply.github.com alumni.quillworks.edu example.com mail.example.org x.invalid
        a.test laptop.local ip-1.ec2.internal localhost co.uk 10.0.0.1 laptop.(none) a..com
        mbp.fritz.box air.attlocal.net vm.internal.cloudapp.net acme.onmicrosoft.com tutamail.com
        daum.net ana.github.io ec2-1.eu-west-1.compute.amazonaws.com wick.duckdns.org debian.org
        pc.router.box c-10-0-0-1.wickcom.net a.dyn.wickcom.de tutamail.de users.noreplygithub.com
    """
    assert [domain for domain in domains.split() if organization_of(domain)] == []


@pytest.mark.parametrize(
    "address",
    ["b@bentarn.dev", "b@tarn.family", "b@btarn.io", "b@ben.sh", "me@wick.io", "wick@wick.io"],
)
def test_a_domain_of_one_owner_is_none(address):
    assert organizations(f"Ben Tarn <{address}>", f"wicky <{address}>") == [None, None]


def test_a_domain_named_after_its_one_owners_login_is_none():
    login = "ben tarn <7+wickety@users.noreply.github.com>"
    assert organizations("Ben Tarn <b3@wickety.io>", login) == [None, None]
    assert organizations("Cy Moor <c3@wickety.io>", login) == ["wickety.io", None]


def test_a_domain_named_after_its_one_owners_other_mailbox_is_none():
    found = organizations("Ben Tarn <dev@wickety.io>", "Ben Tarn <wickety@acme.example>")
    assert found == [None, "acme.example"]


def test_a_handle_that_starts_with_its_one_owners_given_name_is_none():
    assert organizations("Orla Vint <orla@orlawicks.com>") == [None]
    assert organizations("Orla Vint <orla@orlando.com>") == ["orlando.com"]


def test_a_founders_name_makes_no_personal_domain_once_there_is_a_colleague():
    assert organizations("Ben Tarn <ben@tarn.io>", "Cy Moor <cy@tarn.io>") == ["tarn.io"] * 2


@pytest.mark.parametrize("name", ["Al C. Mel Eck", "btarn-acme", "Ben Tarn (Acme)"])
def test_initials_or_an_employers_tag_make_no_personal_domain(name):
    assert organizations(f"{name} <b@acme.example>") == ["acme.example"]


def test_a_forges_own_addresses_are_nobodys_employer():
    assert organizations("GitHub <noreply@github.com>", "Cy <action@github.com>") == [None, None]


def test_a_version_1_profiles_domain_is_judged_alike():
    domains = {"US.acme.example": "acme.example", "tarn.io": "tarn.io", "bentarn.dev": None}
    domains |= {"slmail.me": None, None: None}
    assert {domain: employer_of(domain, "Ben Tarn") for domain in domains} == domains
