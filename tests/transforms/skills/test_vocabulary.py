import pytest
from hypothesis import given
from hypothesis import strategies as st

from profilehouse.errors import ProfilehouseError
from profilehouse.transforms.skills.vocabulary import load_vocabulary


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("C", ["c", "C programming"]),
        ("C#", ["c#", "csharp", "C# Development"]),
        ("C++", ["cpp", "C++ development", "C++ Programming"]),
        ("Backend Development", ["back end development", "Back-end Development"]),
        ("API Development", ["api development", "API development"]),
        ("CMake", ["cmake"]),
        ("Go", ["golang", "Go Programming Language"]),
        ("Ruby on Rails", ["ruby on rails"]),
        ("iOS Development", ["IOS development"]),
        ("Data Processing", ["data processing"]),
        ("Infrastructure as Code (IaC)", ["infrastructure as code (iac)"]),
        ("Zorblat Tuning", ["ZORBLAT tuning", "zorblat  Tuning"]),
    ],
)
def test_spellings_and_synonyms_share_one_name(canonical, spellings):
    assert set(map(load_vocabulary().canonical, [canonical, *spellings])) == {canonical}


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), max_size=20))
def test_case_never_changes_the_canonical_name(skill):
    assert len(set(map(load_vocabulary().canonical, [skill, skill.upper(), skill.lower()]))) == 1


def test_a_canonical_name_is_its_own():
    words = load_vocabulary()
    names = set(map(words.canonical, [*words.technologies, *words.languages, *words.jargon]))
    assert {name for name in names if words.canonical(name) != name} == set()


def test_languages_are_told_from_other_skills():
    words = load_vocabulary()
    assert all(words.is_language(words.canonical(name)) for name in ["rst", "cpp", "Zig", "vue"])
    assert not any(map(words.is_language, ["Docker", "Testing", "React", "Backend Development"]))


def test_english_and_technologies_are_known_in_any_case():
    words = load_vocabulary()
    assert all(map(words.is_english, ["input", "OUTPUT", "Refactoring"]))
    assert all(map(words.is_technology, ["c", "C++", "ci", "TENSORFLOW"]))
    assert not words.is_english("zorblat")
    assert not words.is_technology("output")


@pytest.mark.parametrize(
    "item", ["Concurrency Con", "API D", "backe", "Machine Learni", "Kuberne", "Pyt", "B"]
)
def test_the_start_of_a_word_is_noticed(item):
    assert load_vocabulary().ends_inside_a_word(item)


@pytest.mark.parametrize(
    "item",
    ["Testing", "C", "C++", "Embedded C", "Zorblat", "Qwik", "CAN bus", "Vue 3", "Code (IaC)", ""],
)
def test_a_whole_word_or_an_unknown_name_is_no_cut(item):
    assert not load_vocabulary().ends_inside_a_word(item)


def test_a_user_adds_names_languages_and_synonyms():
    words = load_vocabulary("""
        skills = ["FrobWiz"]
        languages = ["Zorb"]
        [synonyms]
        "Kubernetes" = ["kube"]
        "Golang" = ["Go"]
    """)
    skills = ["frobwiz tuning", "zorb programming", "KUBE", "go"]
    assert list(map(words.canonical, skills)) == ["FrobWiz Tuning", "Zorb", "Kubernetes", "Golang"]
    assert words.is_language("Zorb")
    assert words.is_language("Golang")
    assert load_vocabulary().canonical("kube") == "Kube"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("skills = [", "not valid TOML"),
        ("skils = []", "unknown key 'skils'"),
        ('skills = "Go"', "'skills' must be a list"),
        ('languages = [""]', "none of them empty"),
        ("synonyms = []", "must be a table"),
        ('[synonyms]\nNode.js = ["n"]', "with a dot in quotes"),
        ('[synonyms]\nA = ["x"]\nB = ["X"]', "synonym of two names"),
        ('[synonyms]\nA = ["b"]\nB = ["a"]', "lead back"),
        ('[synonyms]\n"C" = ["C++"]', "different languages"),
    ],
)
def test_a_bad_word_file_names_the_cause(text, cause):
    with pytest.raises(ProfilehouseError, match=cause):
        load_vocabulary(text)
