from random import Random

import pytest
from identities import matched

from profilehouse.transforms.people.doubts import doubts_of
from profilehouse.transforms.people.usual_names import usual_names

HUB = "users.noreply.github.com"
ANA = "Ana Quill <ana@acme.example>"


def groups(*contacts, **facts):
    people = matched(*contacts, **facts).people
    firsts = {}
    return [firsts.setdefault(people.of(n + 1), n) for n in range(len(contacts))]


def reasons(*contacts, **facts):
    return [doubt.reason for doubt in doubts_of(matched(*contacts, **facts))]


@pytest.mark.parametrize(
    ("one", "other", "evidence"),
    [
        (ANA, "wickwright <ANA@acme.example> in other", "address"),
        (ANA, "Ana Marsh <ana@acme.example>", "address"),
        ("Ana Quill <me@anaquill.example>", "zed <me@anaquill.example>", "address"),
        (f"Ana <7+aq@{HUB}>", f"Quill <7+wick@{HUB}> in other", "forge account"),
        (f"Ana <7+aquill@{HUB}>", f"Quill <aquill@{HUB}> in other", "login"),
        (ANA, "aq <ana+git@acme.example> in other", "mailbox"),
        (ANA, "Quill, Ana <a@birch.example>", "full name"),
        (ANA, "ana.quill <root@localhost>", "full name"),
        (ANA, "Dr. Ana Quill (Birch) <a@birch.example>", "full name"),
        ("Jörg Søll <j@acme.example>", "Joerg Soll <s@birch.example>", "full name"),
        ("Ivan Dubrov <j@acme.example>", "Иван Дубров <s@birch.example>", "full name"),
        ("Wen Xiao Lan <j@acme.example>", "Xiaolan Wen <s@birch.example>", "full name"),
        ("温小兰 <j@acme.example>", "温小兰 <s@birch.example>", "full name"),
        ("Lê Văn Hùng <j@acme.example>", "Le Van Hung <s@birch.example>", "full name"),
        ("Trần Thị Hoà <j@acme.example>", "TRẦN Thị Hòa <s@birch.example>", "full name"),
        ("José Núñez <j@acme.example>", "José Nunez <s@birch.example>", "full name"),
        ("Пётр Дубров <j@acme.example>", "Петр Дубров <s@birch.example>", "full name"),
        ("ก้อง ใจดี <j@acme.example>", "ก้อง ใจดี <s@birch.example>", "full name"),
        (ANA, "Ana M. Quill <a@birch.example>", "first and last name"),
        (ANA, "anaquill <a@birch.example>", "handle"),
        (f"Ana Quill <7+wick42@{HUB}>", "Ana <wick42@birch.example>", "handle"),
        ("Ana Quill <w42@a.example>", "Ana Quill <wick42@b.example>", "full name"),
        ("Ana Quill <wick@a.example>", "Ana Quill <wick@b.example> in x", "full name and handle"),
    ],
)
def test_identities_are_joined_on_evidence(one, other, evidence):
    people = matched(one, other).people
    assert people.of(1) == people.of(2)
    assert list(people.evidence[2]) == [f"the same {evidence}"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana Quill <dev@acme.example>", "Ben Tarn <dev@acme.example>"),
        ("Ana Quill <dev@acme.example>", "Ana Tarn <dev@acme.example> in other"),
        ("ana <lamp-team@acme.example>", "btarn <lamp-team@acme.example>"),
        ("Ana Quill <lantern@acme.example>", "Ben Tarn <lantern@acme.example>"),
        ("Ana Quill <root@localhost>", "Ben Tarn <root@localhost>"),
        ("root <root@one.example>", "root <root@two.example>"),
        ("Your Name <a@acme.example>", "Your Name <b@birch.example>"),
        ("Orla <orla@acme.example>", "Orla <orla@birch.example>"),
        ("Orla <orla@one.local>", "Orla <orla@two.local>"),
        ("orla <orla@acme.example>", "orla <orla@birch.example>"),
        ("Philippa <philippa@acme.example>", "Philippa Quill <philippa@birch.example>"),
        ("Ana Quill <github.com@acme.example>", "wick <github-com@birch.example>"),
        ("Jo Marsh <jmarsh@acme.example>", "Jan Marsh <jmarsh@birch.example>"),
        ("Ana B. Quill <a@acme.example>", "Ana C. Quill <b@birch.example>"),
        ("Lan Yi-Jun <a@acme.example>", "Lan Jun <lanjun@birch.example>"),
        ("王伟 <a@acme.example>", "王薇 <b@birch.example>"),
        ("Lê Văn Hùng <hung.le@acme.example>", "Lê Văn Hưng <hung.le@birch.example>"),
        ("Lê Thanh <wick@acme.example>", "Lê Thành <wick@birch.example> in other"),
        ("Kevin Lê Thành <a@acme.example>", "Kevin Lê Thanh <b@birch.example>"),
        ("LêVănHùng <a@acme.example>", "LêVănHưng <b@birch.example>"),
        ("Võ Dương <a@acme.example>", "Võ Đương <b@birch.example>"),
        ("Lǐ Wěi <a@acme.example>", "Lǐ Wēi <b@birch.example>"),
        ("ก้อง ใจดี <a@acme.example>", "กอง ใจดี <b@birch.example>"),
        ("ก้องภพเดช <a@acme.example>", "ก่องภพเดช <b@birch.example>"),
        (f"Ana Quill <7+wick@{HUB}>", f"Ben Tarn <8+wick@{HUB}>"),
        ("Ana Quill <aquill@acme.example>", "Ana Quill <aquill@birch.example> in other"),
        (ANA, "sweeper[bot] <ana@acme.example>"),
    ],
)
def test_weak_evidence_joins_nobody(one, other):
    assert groups(one, other) == [0, 1]


def test_a_name_used_once_at_a_colleagues_address_does_not_make_the_two_one():
    contacts = ANA, "Ben Tarn <ana@acme.example>", "Ben Tarn <ben@acme.example>"
    assert groups(*contacts) == [0, 0, 2]
    assert reasons(*contacts) == []
    assert [name for _, name, _ in usual_names(matched(*contacts))] == ["Ana Quill", "Ben Tarn"]


def test_a_name_at_the_address_of_its_own_initials_is_no_colleagues():
    contacts = "amq <amq@acme.example>", "Ana Quill <amq@acme.example>", "Ana Quill <x@b.example>"
    assert groups(*contacts, commits=[50, 1, 1]) == [0, 0, 0]


def test_a_coauthor_called_root_is_not_a_new_person_on_each_machine():
    assert groups("root <root@one.example>", "root <root@two.example>", commits=[0, 0]) == [0, 0]


def test_each_user_of_a_team_mailbox_is_joined_to_their_own_address():
    team = "Ana Quill <dev@acme.example>", "Ben Tarn <dev@acme.example>"
    assert groups(*team, ANA, "Ben Tarn <ben@acme.example>") == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("author", "is_alike", "sign_offs", "expected"),
    [
        ("aquill", True, 0, "joined"),
        ("wickwork", False, 3, "joined"),
        ("Nan Quill", False, 3, "joined"),
        ("wickwork", False, 2, "suggested"),
        ("Nan Quill", False, 1, "suggested"),
        ("Ben Tarn", False, 9, "suggested"),
        ("Ben Tarn", False, 2, "apart"),
        ("Ben Tarn", True, 0, "apart"),
    ],
)
def test_an_author_is_joined_to_the_name_on_their_commits(author, is_alike, sign_offs, expected):
    contacts, aliases = (f"{author} <x@birch.example>", ANA), [(1, 2, is_alike, sign_offs)]
    assert (groups(*contacts, aliases=aliases) == [0, 0]) == (expected == "joined")
    assert reasons(*contacts, aliases=aliases) == ["signs_off_as"] * (expected == "suggested")


def test_a_person_is_shown_under_the_name_that_they_sign():
    contacts = "Nan Quill <x@birch.example>", ANA
    matcher = matched(*contacts, commits=[30, 2], aliases=[(1, 2, False, 30)])
    assert [name for _, name, *_ in usual_names(matcher)] == ["Ana Quill"]


def test_a_name_without_its_marks_joins_neither_of_two_that_it_fits():
    names = "Lê Văn Hùng", "Lê Văn Hưng", "Le Van Hung", "Hùng Lê Văn"
    contacts = [f"{name} <x{number}@acme.example>" for number, name in enumerate(names)]
    assert groups(*contacts) == [0, 1, 2, 0]
    assert reasons(*contacts) == ["same_name", "same_name"]


def test_a_fork_joins_only_with_a_name():
    contacts = "Orla <a@acme.example>", "Orla <b@birch.example>", "zed <c@cedar.example>"
    assert groups(*contacts, fork_owner=["wick"] * 3) == [0, 0, 2]
    assert reasons(*contacts, fork_owner=["wick"] * 3) == ["same_fork"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (ANA, "Ana Quill <a@birch.example> in other", ["same_name"]),
        ("Chris Tarn <a@acme.example>", "Christopher Tarn <b@birch.example>", ["similar_name"]),
        ("Giorgi Tarn <a@acme.example>", "George Tarn <b@birch.example>", ["similar_name"]),
        (ANA, "aquill7 <a@birch.example>", ["similar_handle"]),
        (f"Ana Quill <wick42@{HUB}>", "wick42 <a@birch.example> in other", ["same_login"]),
        (ANA, "Ana <a@birch.example>", ["same_given_name"]),
        ("Ana Quill <wick@acme.example>", "Ben Tarn <wick@acme.example>", ["same_address"]),
        ("Ana Quill <dev@acme.example>", "Ben Tarn <dev@acme.example>", []),
        (ANA, "Abel Quill <a@birch.example>", []),
    ],
)
def test_what_is_likely_is_suggested(one, other, expected):
    assert reasons(one, other) == expected


@pytest.mark.parametrize(
    ("uses", "expected"),
    [
        ({"aquill": (90, 2), "Ana": (9, 2), "Ana Quill": (1, 1)}, "Ana Quill"),
        ({"ana quill": (9, 1), "Quill, Ana": (9, 1), "Ana Quill": (1, 1)}, "Ana Quill"),
        ({"Ana Quill": (9, 1), "Ana Maria Quill": (1, 1)}, "Ana Quill"),
        ({"Ana Quill": (9, 1), "Ana María Quill": (5, 1)}, "Ana María Quill"),
        ({"Ana Quill": (90, 1), "Ana Marsh": (12, 2)}, "Ana Marsh"),
        ({"A van Quill": (90, 2), "Ana van Quill": (2, 1)}, "Ana van Quill"),
        ({"Ana Quill": (90, 1), "Ana Quil": (1, 2)}, "Ana Quill"),
    ],
)
def test_the_name_shown_is_the_fullest_usual_one(uses, expected):
    commits, last_month = zip(*uses.values(), strict=True)
    contacts = [f"{name} <ana@acme.example>" for name in uses]
    matcher = matched(*contacts, commits=commits, last_month=last_month)
    assert [name for _, name, _ in usual_names(matcher)] == [expected]


@pytest.mark.parametrize("seed", range(5))
def test_people_with_different_full_names_are_never_joined_through_lesser_identities(seed):
    rng, contacts, owners = Random(seed), [], []
    for given in ("Ana", "Orla", "Abel"):
        for family in ("Quill", "Tarn", "Marsh"):
            mailboxes = given, given[0] + family, family, "dev"
            for number in range(3):
                name = rng.choice([given, "root", family]) if number else f"{given} {family}"
                contacts.append(f"{name} <{rng.choice(mailboxes)}@host{len(contacts)}.example>")
                owners.append(None if number else name)
    found = [group for group, owner in zip(groups(*contacts), owners, strict=True) if owner]
    assert len(set(found)) == 9


CROWD = [f"walker{number} <walker{number}@acme.example>" for number in range(60)]


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ("Li Ning <a@birch.example>", "Ning Li <b@cedar.example>", "same_name"),
        (ANA, "ana.quill <b@cedar.example>", "same_name"),
        (ANA, "Ana M. Quill <b@cedar.example>", "similar_name"),
        ("Ana Quill <wick42@birch.example>", "wick42 <b@cedar.example>", "similar_handle"),
    ],
)
def test_in_a_crowd_weak_evidence_joins_the_busy_and_suggests_passers_by(one, other, reason):
    def outcome(own, crowds):
        commits = [*own, *[crowds] * len(CROWD)]
        is_one = groups(one, other, *CROWD, commits=commits)[1] == 0
        return is_one, reasons(one, other, *CROWD, commits=commits)

    assert outcome([2, 1], crowds=9) == (False, [reason])
    assert outcome([8, 1], crowds=9) == (True, [])
    assert outcome([19, 1], crowds=500) == (True, [])


def test_a_passer_by_is_joined_to_somebody_whom_later_evidence_shows_to_be_busy():
    own = (
        "Ana Quill <a@birch.example>",
        "Ana M. Quill <wick42@cedar.example>",
        "wick42 <c@d.example>",
    )
    assert groups(*own, *CROWD, commits=[1, 1, 40, *[9] * len(CROWD)])[:3] == [0, 0, 0]


def test_a_short_handle_joins_two_who_are_both_busy_under_it():
    contacts = "wyck <wyck@acme.example>", "wyck <wyck@birch.example>"
    assert groups(*contacts, commits=[80, 40]) == [0, 0]
    assert groups(*contacts, commits=[80, 4]) == [0, 1]


def test_a_capital_keeps_two_busy_ones_apart_only_if_the_word_is_a_given_name():
    contacts = "Wyckra <aq7@acme.example>", "Wyckra <bt9@birch.example>"
    assert groups(*contacts, commits=[80, 40]) == [0, 0]
    assert groups(*contacts, commits=[80, 4]) == [0, 1]
    assert groups(*contacts, "Wyckra Vint <v@c.example>", commits=[80, 40, 1]) == [0, 1, 2]
    common = "Michael <aq7@acme.example>", "Michael <bt9@birch.example>"
    assert groups(*common, commits=[80, 40]) == [0, 1]
