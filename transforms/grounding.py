"""Whether a language model's text keeps to its facts, as far as its words can show."""

import re
from collections.abc import Iterable

from profilehouse.transforms.git.word_classes import english
from profilehouse.transforms.skills.vocabulary import load_vocabulary

MOST_WORDS = 100
_COMMON_WORDS = 3000  # Among these, a word that is also somebody's name is taken as a word.
_WORD = re.compile(r"\w(?:[\w.:/@+#'’-]|,(?=\d))*(?<![.:'’-])")
_MARKUP = re.compile(r"""[<>\[\]{}*"“”|\\\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]""")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_AMOUNT = re.compile(
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?:dozen|hundred|thousand|million|decade|third|quarter|fifth|tenth)s?|half|twice|double"
)
# Any other capital at the start of a sentence may be a name's.
_OPENERS = frozenset(
    """
    a after all alongside also among an and as at before besides between beyond both but by
    contributed contributes contributions during each earlier for from furthermore has have in it
    its key last later main maintained maintains meanwhile merged more moreover most much notable on
    other over past recent reviewed reviews since so that the their then there these they this those
    through throughout to together until when where which while with within work worked works
    """.split()
)


def name_words(names: Iterable[str]) -> frozenset[str]:
    """The words of people's and repositories' names that are no common English."""
    ranks = load_vocabulary().english
    words = {word for name in names for word in re.findall(r"\w+", name.lower())}
    return frozenset(word for word in words if ranks.get(word, _COMMON_WORDS) >= _COMMON_WORDS)


def is_grounded(text: str, facts: str, names: frozenset[str]) -> bool:
    """No person, repository, identifier or number is in the text that is not in the facts."""
    given = {word.lower() for word in _WORD.findall(facts)}
    given |= {part for word in given for part in re.split("[/-]", word) if not part.isdecimal()}
    given |= {_NUMBERS[int(word)] for word in given if word in map(str, range(len(_NUMBERS)))}
    code = (word for span in re.findall("`([^`]*)`", text) for word in _WORD.findall(span))
    return (
        0 < len(text.split()) <= MOST_WORDS
        and set(_MARKUP.findall(text)) <= set(facts)
        and all(word.lower() in given for word in code)
        and all(
            _is_plain(found[0], names, opens=text[: found.start()].rstrip()[-1:] in ".!?")
            for found in _WORD.finditer(text)
            if re.sub("['’]s$", "", found[0].lower()) not in given
        )
    )


def _is_plain(word: str, names: frozenset[str], *, opens: bool) -> bool:
    word = re.sub("['’](?:s|ve|re|d)$", "", word)
    lower = word.lower()
    if opens and word.istitle():
        is_inflected = len(lower) > 6 and lower.endswith(("ed", "ly", "ing", "ten"))
        is_verb = lower in english().verbs and lower.endswith(("ed", "s", "ing", "wrote", "made"))
        word = lower if lower in _OPENERS or is_inflected or is_verb else word
    return all(
        part.isalpha()
        and part.islower()
        and load_vocabulary().is_english(part)
        and part not in names
        and part not in english().words["personal"]
        and not (_AMOUNT.fullmatch(part) or (part in _NUMBERS and part != "one"))
        for part in word.split("-")
    )
