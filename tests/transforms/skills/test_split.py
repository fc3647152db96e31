import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profilehouse.transforms.skills.split import LONGEST_LIST, GluedList, Split, split_lists
from profilehouse.transforms.skills.vocabulary import load_vocabulary


def glue(items, kind="skill", is_on_card=False, may_be_cut=False):
    return GluedList(items.replace("|", ""), kind, is_on_card, may_be_cut)


def card(items, **options):
    return glue(items, is_on_card=True, **options)


def split(*lists, user_words=""):
    return ["|".join(one.items) for one in split_lists(lists, load_vocabulary(user_words))]


@pytest.mark.parametrize(
    "items",
    [
        "JavaScript|Next.js",
        "CI/CD|Docker|GitOps",
        "CSS|HTML|iOS Development",
        "Ruby on Rails|back end development",
        ".NET|3D Graphics|C|C#|C++|CSS3|HTML5",
        "Identity and Access Management (IAM)|Infrastructure as Code (IaC)|Java",
        "caching|hashing|logging|test automation",
        "Git|IoT|debugging",
        "Board bring-up|board bring-up|interrupt handling",
        "Données ouvertes|Python",
    ],
)
def test_a_profile_list_is_split_into_its_items(items):
    assert split(glue(items)) == [items]


@pytest.mark.parametrize(
    "items",
    [
        "Ansible|FrobWiz|Grafana",
        "Python|QuuxDB|Rust",
        "AWS|QZX|Redis",
        "Docker|Zorblat|backend development",
        "QZX|QZX Tuning",
        "Kafka|PyZorb|Spark",
    ],
)
def test_names_that_no_list_knows_come_out_whole(items):
    assert split(glue(items)) == [items]


@pytest.mark.parametrize(
    "items",
    [
        "C|C#|C++|CMake|CSS|CUDA",
        "Java|JavaScript|Jupyter Notebook|Objective-C|Objective-C++|Protocol Buffers|R|Rust",
        "HTML+ERB|SCSS|SQL|bash|c|cpp|go|rst",
    ],
)
def test_languages_are_split(items):
    assert split(glue(items, "language")) == [items]


def test_a_card_takes_the_profiles_reading_of_an_unknown_name():
    profile, on_card = "Ansible|FrobWiz|Grafana|Zig", "FrobWiz|Zig"
    assert split(card(on_card)) != [on_card]
    assert split(glue(profile), card(on_card)) == [profile, on_card]


def test_cards_correct_the_profiles_split():
    profile, cards = "QZ|RX|Testing", ["QZ|Testing", "RX"]
    assert split(glue(profile)) != [profile]
    assert split(glue(profile), *map(card, cards)) == [profile, *cards]


def test_a_card_may_go_past_the_end_of_a_full_profile_list():
    profile = "|".join(f"API {letter}{'a' * 3}" for letter in "BCDFGHJKLMNPRST")
    on_card = "API Baaa|Testing|Docker"
    splits = split_lists([glue(profile), card(on_card)], load_vocabulary())
    assert splits[1] == Split(("API Baaa", "Testing", "Docker"), is_sure=True)


def test_a_cut_card_gives_whole_items_and_the_rest_and_leaves_the_profile_alone():
    items = ["Git", "GitHub Actions", "JavaScript", "Zorblat", "data mining", "testing"]
    profile, text = "|".join(items), "".join(items)
    for length in range(1, len(text) + 1):
        own, cut = split(glue(profile), card(text[:length], may_be_cut=True))
        *whole, rest = cut.split("|")
        assert own == profile
        assert whole == items[: len(whole)]
        assert items[len(whole)].startswith(rest)


def test_a_cut_profile_list_may_end_in_the_start_of_the_item_before():
    assert split(glue("API Design|API D", may_be_cut=True)) == ["API Design|API D"]


@pytest.mark.parametrize(
    "lists",
    [
        [glue("Unit Testing|Backend Development")],
        [glue("Docker|Testing"), card("Machine Learning")],
        [glue("Blorvantquezzimthrapnog")],
    ],
)
def test_a_list_that_breaks_a_rule_or_is_a_guess_is_unsure(lists):
    assert not split_lists(lists, load_vocabulary())[-1].is_sure


def test_an_overlong_line_is_one_unsure_item():
    for text in ["aB" * LONGEST_LIST, "x" * 5_000_000]:
        assert split_lists([glue(text)], load_vocabulary()) == [Split((text,), is_sure=False)]


def test_a_users_word_changes_the_split():
    assert split(glue("Bash|FrobGrok|Zig")) != ["Bash|FrobGrok|Zig"]
    mine = 'skills = ["FrobGrok"]'
    assert split(glue("Bash|FrobGrok|Zig"), user_words=mine) == ["Bash|FrobGrok|Zig"]


FRAGMENTS = ["API", "C", "C++", "Java", "Script", "data", "ing", "x", "Q", "3", *"  .-/()é\n"]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text(max_size=20)
kinds = st.sampled_from(["skill", "language"])
pages = st.lists(st.builds(GluedList, texts, kinds, st.booleans(), st.booleans()), max_size=5)


@given(pages)
def test_items_always_join_to_the_text(lists):
    splits = split_lists(lists, load_vocabulary())
    assert ["".join(one.items) for one in splits] == [one.text for one in lists]
    assert all(item for one in splits for item in one.items)


def test_every_real_line_is_split_right_on_its_own(shared):
    for line in (shared / "glued-lists.jsonl").read_text(encoding="utf-8").splitlines():
        real = json.loads(line)
        glued = GluedList(real["text"], real["kind"].removesuffix("s"), real["scope"] == "repo")
        assert split_lists([glued], load_vocabulary()) == [Split(tuple(real["items"]), True)]


def test_every_real_page_is_split_right(shared):
    for path in (shared / "answers").glob("*.json"):
        answer = json.loads(path.read_text(encoding="utf-8"))
        wanted = [
            (GluedList("".join(items), kind, owner is not answer), Split(tuple(items), True))
            for owner in [answer, *(answer.get("repos") or [])]
            for kind in ("language", "skill")
            if (items := owner.get(f"{kind}s"))
        ]
        splits = split_lists([glued for glued, _ in wanted], load_vocabulary())
        assert splits == [one for _, one in wanted], path.name
