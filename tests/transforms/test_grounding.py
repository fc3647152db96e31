import pytest

from profilehouse.transforms.grounding import is_grounded, name_words

FACTS = (
    "Maintains acme/lantern, where they made 3 of the 1,204 releases. Since 2020 they have worked "
    "in Python. They added `Wick::trim()` and the f16 burner."
)
NAMES = name_words(["Grace Oake", "acme/flint", "The Build Bot"])


@pytest.mark.parametrize(
    "text",
    [
        FACTS,
        "They look after acme/lantern and made three of its 1,204 releases.",
        "Working in Python since 2020, they added Wick::trim() and the lantern's f16 burner.",
        "Additionally, they've built a well-known burner for the build.",
    ],
)
def test_a_text_that_only_rewords_is_kept(text):
    assert is_grounded(text, FACTS, NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "They work with Mark.",
        "Mark maintains acme/lantern.",
        "They work with grace.",
        "They maintain acme/flint.",
        "They maintain flint.",
        "They maintain acme/lanturn.",
        "They added `trim_all`.",
        "They added `flame`.",
        "They work in Rust.",
        "They made 4 releases.",
        "They made 204 releases.",
        "They made twelve releases.",
        "They made dozens of releases.",
        "She maintains acme/lantern.",
        "They do amazing work.",
        "See https://example.com now.",
        "They added <b>burner</b>.",
        "They added \x1b the burner.",
        "They worked" + " and worked" * 50,
    ],
)
def test_a_text_that_adds_a_name_a_number_a_gender_or_markup_is_not(text):
    assert not is_grounded(text, FACTS, NAMES)
