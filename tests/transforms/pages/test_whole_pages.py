import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import page, profile
from parsing import codes, facts, parse, truth

from profilehouse.demo.profiles import invent_profile
from profilehouse.demo.render import render_blank_line, render_hoisted, render_prose_only
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.pages.record import NotAProfileError

RENDERINGS = [render_hoisted, render_blank_line]
PERSON = profile(
    "Zoë Aşkın-Müller",
    repos={"quillworks/inkpot": ["2025-01", "2025-03"], "quillworks/.github": ["2025-03"]},
    organization="quill2.example",
    members=("Tam Orrery", "b0t-42", "Tam Orrery"),
    lines_of_code=-196024,
)
NARRATIVE = "Tidied the queue during 01 of 2025."

both_renderings = pytest.mark.parametrize("render", RENDERINGS)


@given(st.integers(0, 299), st.integers(0, 40), st.sampled_from(RENDERINGS))
def test_rendering_then_parsing_returns_the_profile(number, week, render):
    invented = invent_profile(7, number, weeks_later=week)
    parsed = parse(render(invented))
    assert facts(parsed) == truth(invented)
    assert (parsed.cut, parsed.has_all_months, parsed.has_all_repos) == (None, True, True)
    assert set(codes(parsed)) <= {"unsure_split"}


def _labels_apart(text):
    text = re.sub(r"(Correctness|Usage|Activity Months|\.example)(?=\d)", r"\1\n", text)
    return re.sub(
        r"(?<=[\d%\w])(Total|Features|Member|Same Organization)$", r"\n\1", text, flags=re.M
    )


def _labels_together(text):
    labels = "Commits|Features|Lines of code|Languages Used|Programming Languages|Technical Skills"
    return re.sub(rf"^({labels}|Bugs|PROFILE|Your Network)\n+", r"\1 ", text, flags=re.M)


WAYS_TO_SAVE = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "indents": lambda text: "\t  " + text.replace("\n", "\n\t  "),
    "trailing spaces": lambda text: text.replace("\n", "  \n") + " \n",
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n\n"),
    "title": lambda text: "Zoë - Exceeds\nhttps://profiles.example/zoe\n\n" + text,
    "address like a repository": lambda text: "profiles.example/zoe\n" + text,
    "garbled": lambda text: text.encode().decode("cp1252"),
    "garbled as latin-1": lambda text: text.encode().decode("latin-1"),
    "labels apart": _labels_apart,
    "labels together": _labels_together,
    "days first": lambda text: re.sub(r"\b(Mar|Jan) 1, ", r"1 \1 ", text),
    "more counts": lambda text: text.replace("• 1 Features", "• 1 Features • 2 Bugs"),
    "dots in numbers": lambda text: text.replace("-196,024", "−196.024"),
}


@both_renderings
@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_page_gives_the_same_values_however_it_was_saved(render, way):
    saved = WAYS_TO_SAVE[way](render(PERSON))
    assert saved != render(PERSON)
    parsed = parse(saved)
    assert (facts(parsed), parsed.cut, parsed.issues) == (truth(PERSON), None, [])


def test_garbled_text_is_named_whether_or_not_it_can_be_repaired():
    assert "has been repaired" in normalize(page().replace("•", "â€¢")).note
    assert "still is" in normalize(page().replace("•", "â€\ufffd")).note
    assert normalize(page("Ângela Ãoô")).note is None


def test_the_first_spelling_of_the_name_is_the_true_one():
    assert (
        parse(page("KD ıvor").replace("PROFILE\n\nKD ıvor", "PROFILE\n\nKd Ivor")).name == "KD ıvor"
    )


def test_a_copy_that_starts_at_the_profile_heading_loads():
    text = page()
    assert parse("A title\n" + text[text.index("PROFILE") :]).name == "Odile Varnhagen"
    assert parse(text[text.index("PROFILE") :]).name == "Odile Varnhagen"


@both_renderings
@pytest.mark.parametrize(
    "more",
    [
        "\nQuality Metrics\nwere a theme.",
        "\nActivity\nrose.\nSkills & Technologies\nwere many.",
        "\nDecember 2024\n- 3 Commits were reverted.",
        "\n7 Commits\nPROFILE\nOverall Statistics\nRepositories Contributed To",
        "\nKey Features Delivered\nShipped the cache.",
        "\nQuality Metrics\nPerformance: 15% faster.",
        " Quality Metrics Correctness12.0% improved.",
    ],
)
def test_a_narrative_stays_a_narrative(render, more):
    parsed = parse(render(PERSON).replace(NARRATIVE, NARRATIVE + more))
    assert facts(parsed) == truth(PERSON) | {(2025 * 12, "text"): NARRATIVE + more}
    assert (parsed.cut, parsed.issues) == (None, [])


@both_renderings
@pytest.mark.parametrize(
    "before",
    [
        *("Overall Statistics", "Your Network", "Work History", "Activity\n"),
        *("Quality Metrics", "Skills & Technologies", "Repositories Contributed To"),
    ],
)
def test_an_unknown_section_is_skipped_and_noted(render, before):
    text = render(PERSON).replace(f"\n{before}", f"\nBadges Earned\nGold reviewer\n17\n{before}")
    parsed = parse(text)
    assert facts(parsed) == truth(PERSON)
    assert codes(parsed) == ["unknown_section"]
    assert "Badges Earned" in parsed.issues[0].message


@pytest.mark.parametrize("person", [PERSON, profile()], ids=["two cards", "one card"])
@pytest.mark.parametrize(
    ("below", "noted"), [("Badges\nGold reviewer", ["unknown_section"]), ("© 2026 A Site", [])]
)
def test_other_text_after_the_cards_does_not_make_the_page_cut(person, below, noted):
    parsed = parse(f"{render_hoisted(person)}\n{below}")
    assert (facts(parsed), parsed.cut, codes(parsed)) == (truth(person), None, noted)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("6Total", "7Total", "total_differs"),
        ("4 Commits", "5 Commits", "months_sum_differs"),
        ("100%Features", "60%Features", "percentage_differs"),
        ("12 people", "13 people", "network_sum_differs"),
        ("Activity Months2", "Activity Months3", "month_count_differs"),
        ("Jan 2025 Mar 2025", "Mar 2025 Jan 2025", "card_dates"),
        ("Jan 2025 Mar 2025", "Dec 2024 Mar 2025", "card_dates"),
        ("2 Months active", "9 Months active", "card_dates"),
        ("2 repos", "3 repos", "repo_count_differs"),
    ],
)
def test_a_page_that_disagrees_with_itself_is_noted(old, new, code):
    assert codes(parse(render_blank_line(PERSON).replace(old, new))) == [code]


@pytest.mark.parametrize(
    ("old", "new", "lost", "code"),
    [
        ("Correctness91.0%", "Correctness192.0%", "correctness_pct", "out_of_range"),
        ("Bugs\n0", "Bugs\n-3", "bugs", "out_of_range"),
        ("Bugs\n0", "Bugs\n99999999999", "bugs", "out_of_range"),
        ("100%Features", "140%Features", "feature_pct", "out_of_range"),
        ("4 Commits", "NaN Commits", (2025 * 12 + 2, "commits"), "unreadable_value"),
        ("-196,024", "1.2k", "lines_of_code", "unreadable_value"),
        ("-196,024", "9" * 30, "lines_of_code", "unreadable_value"),
    ],
)
def test_a_value_out_of_range_costs_only_that_value(old, new, lost, code):
    parsed = parse(render_blank_line(PERSON).replace(old, new))
    assert facts(parsed) == {key: value for key, value in truth(PERSON).items() if key != lost}
    assert (parsed.cut, codes(parsed)) == (None, [code])


def test_a_month_printed_as_the_day_before_is_still_that_month():
    text = render_hoisted(PERSON).replace("Mar 1, 2025", "Feb 28, 2025")
    assert facts(parse(text.replace("Jan 1, 2025", "Dec 31, 2024"))) == truth(PERSON)


@both_renderings
def test_a_month_without_a_narrative_has_none(render):
    parsed = parse(render(PERSON).replace("Tidied the queue during 03 of 2025.", ""))
    assert truth(PERSON).items() - facts(parsed).items() == {
        ((2025 * 12 + 2, "text"), "Tidied the queue during 03 of 2025.")
    }
    assert (facts(parsed).items() <= truth(PERSON).items(), parsed.issues) == (True, [])


def test_an_address_above_a_copy_without_the_logo_is_no_card():
    text = "profiles.example/odile\n" + page().removeprefix("EXCEEDS logo\nExceeds\n")
    assert [card.repo for card in parse(text).cards] == ["quillworks/inkpot"]


def test_part_of_another_page_below_is_rejected_not_blended():
    other = render_hoisted(profile("Ivo Brand", repos=["ember/forge"]))
    for part in (other[: other.index("PROFILE")], other[other.index("Work History") :]):
        with pytest.raises(NotAProfileError, match="several pages"):
            parse(f"{render_blank_line(PERSON, footer=False)}\n{part}")


def test_prose_only_text_is_rejected_with_the_reason():
    with pytest.raises(NotAProfileError, match="prose only"):
        parse(render_prose_only(PERSON))


@pytest.mark.parametrize("first", RENDERINGS)
@pytest.mark.parametrize("second", RENDERINGS)
@pytest.mark.parametrize("kept", [1.0, 0.6, 0.2])
def test_pages_pasted_together_are_rejected_not_blended(first, second, kept):
    text = first(PERSON)
    with pytest.raises(NotAProfileError, match="several pages"):
        parse(text[: int(len(text) * kept)] + "\n" + second(profile("Ivo Brandywine")))


@pytest.mark.parametrize(
    "filler", ["x", "1", "1,", "a/", "Member", "A b ", "\n1 Commits", "1 people"]
)
@pytest.mark.parametrize("after", ["Lines of code\n", "12 people\n", NARRATIVE, "Overview of all"])
def test_a_very_long_line_anywhere_costs_no_more_than_its_section(filler, after):
    text = render_blank_line(PERSON).replace(after, after + filler * (200_000 // len(filler)))
    assert parse(text).figures["commits"] == 6


@pytest.mark.parametrize(
    ("prose", "mentions"),
    [
        ("Fixed retries in harbor-works/tiller and wrote docs.", ["harbor-works/tiller"]),
        ("Looked after the ember/forge repository.", ["ember/forge"]),
        ("Two upstreams (Kiln-org/xqa, KILN/xqa-upstream).", ["Kiln-org/xqa", "KILN/xqa-upstream"]),
        ("Summary for meadow/lantern: more tests.", ["meadow/lantern"]),
        ("See https://github.com/zuvo/pexlib.js for more.", ["zuvo/pexlib.js"]),
        ("Improved CI/CD, C/C++ builds and/or TCP/IP for input/output.", []),
        ("Technologies/skills: React/Redux, read/write paths, 24/7 on 3/4 hosts.", []),
        ("Moved code in src/core/queue and in tools/build.py.", []),
        (
            "Work in tensor-org/alpaca.cpp and the ZUV/NCQ repository.",
            ["tensor-org/alpaca.cpp", "ZUV/NCQ"],
        ),
        ("Changed the python/react codebase. Repo: rust/cargo", ["python/react", "rust/cargo"]),
        ("Kernels for fp16/bf16 and try/catch in src/utils at build-time/run-time.", []),
        ("More work in QuillWorks/InkPot.", []),
    ],
)
def test_only_real_repositories_count_as_mentions(prose, mentions):
    assert parse(page().replace(NARRATIVE, prose)).mentions == mentions
