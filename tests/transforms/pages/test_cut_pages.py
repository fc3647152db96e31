from dataclasses import replace

import pytest
from pages import cut_before, page, profile
from parsing import codes, facts, parse, truth

from profilehouse.demo.profiles import invent_profile
from profilehouse.demo.render import render_blank_line, render_hoisted
from profilehouse.transforms.pages.record import NotAProfileError

MARCH, JANUARY = 2025 * 12 + 2, 2025 * 12


def _two_cards():
    person = profile(
        months={"2025-03": (14, 11), "2025-02": 120, "2025-01": (2, 1)},
        repos={"quillworks/inkpot": ["2025-01", "2025-02"], "quillworks/nib.js": ["2025-03"]},
        skills=("C++", "C++ development", "Caching", "database management", "testing"),
        languages=("C", "C++", "Rust"),
        organization="web3.example",
        organization_size=1200,
        shared_repo_size=345,
        network_size=1545,
        members=("Tam Orrery", "b0t-42"),
    )
    first, second = person.cards
    first = replace(first, skills=("Caching", "testing"))
    second = replace(second, skills=("C++", "C++ development", "database management"))
    months = list(person.months)
    months[1] = replace(
        months[1],
        narrative="Two lines.\nJanuary 2025 was quiet.\nQuality Metrics\nPerformance 15% up.",
    )
    return replace(person, cards=(first, second), months=tuple(months))


def _with_one_card():
    people = (invent_profile(3, number) for number in range(300))
    return [p for p in people if len(p.cards) == 1 and len(p.months) < 3][:3]


def cuts_of(text):
    """A final newline proves nothing, since editors add one."""
    for length in range(len(text)):
        for cut in (text[:length], text[:length] + "\n"):
            try:
                yield cut, parse(cut)
            except NotAProfileError:
                assert "Total" not in cut.partition("Repository Contributions")[2]


@pytest.mark.parametrize("render", [render_hoisted, render_blank_line])
@pytest.mark.parametrize("person", [_two_cards(), *_with_one_card()], ids=lambda p: p.name)
def test_a_cut_at_any_character_never_gives_a_wrong_value(render, person):
    whole, most_seen = truth(person), 0
    for cut, parsed in cuts_of(render(person)):
        found, ending = facts(parsed), cut[-60:]
        assert found.items() <= whole.items(), ending
        assert parsed.cut or found == whole, ending
        assert not parsed.has_all_months or len(parsed.months) == len(person.months), ending
        assert not parsed.has_all_repos or len(parsed.cards) == len(person.cards), ending
        assert set(codes(parsed)) <= {"unsure_split"}, ending
        most_seen = max(most_seen, len(found))
    assert most_seen >= len(whole) - 1


@pytest.mark.parametrize("name", ["s0", "s2", "s4"])
def test_real_pages_cut_at_any_character_give_no_wrong_value(shared, name):
    text = (shared / "pages" / "original" / f"{name}.txt").read_text("utf-8")
    whole = facts(parse(text))
    for cut, parsed in cuts_of(text):
        assert facts(parsed).items() <= whole.items(), cut[-60:]


@pytest.mark.parametrize(
    ("words", "key", "expected"),
    [
        (".5%", "correctness_pct", 91.0),
        (".5%", "maintainability_pct", None),
        ("34\n", "lines_of_code", None),
        ("1 Features\n\nJan", (JANUARY, "commits"), 2),
        ("1 Features\n\nJan", (JANUARY, "features"), None),
        ("1 Features\n\nJan", (MARCH, "text"), "Tidied the queue during 03 of 2025."),
        (" 1, 2025", (MARCH, "features"), 1),
        ("\n\nActivity\n", (JANUARY, "text"), None),
        ("ing\n\nRepositories", "skills", None),
        ("ing\n\nRepositories", "languages", "Rust"),
        ("\n2 Months active", ("quillworks/inkpot", "last"), MARCH),
    ],
)
def test_what_is_whole_before_the_cut_loads(words, key, expected):
    parsed = parse(cut_before(page(), words))
    assert parsed.cut
    assert facts(parsed).get(key) == expected


def test_a_last_skill_that_the_profile_lacks_shows_the_cut():
    text = render_blank_line(profile(skills=("Rails", "database management")), footer=False)
    assert parse(text).cut is None
    parsed = parse(text.removesuffix("base management"))
    assert parsed.cut
    assert parsed.cards[0].skills.items is None


def test_the_last_word_of_cut_prose_names_no_repository():
    text = (
        cut_before(page(), "the queue during 01")
        + "bugs in harbor-works/tiller and harbor-works/ti"
    )
    assert parse(text).mentions == ["quillworks/inkpot", "harbor-works/tiller"]
