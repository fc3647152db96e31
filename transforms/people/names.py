"""How names are compared: in any order, case, spelling or script."""

import re
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.marks import Marks, are_at_odds, marks_of
from profilehouse.transforms.people.words import GIVEN_NAMES, PARTICLES, ROLES, STAND_INS, TITLES

__all__ = ["Name", "agree", "are_related", "is_bot", "name_key", "parse_name"]

# What follows a name in brackets or after "via", and the Windows domain before one.
_ASIDE = re.compile(r"(?<=\S)\s*[(\[（].*?[)\]）]|\s+via\s.*|^\w+\\+")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_UNSPACED = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_UMLAUT = re.compile("(?<=[aou])e")


class Name(NamedTuple):
    words: tuple[str, ...]  # In lower-case ASCII, without titles and asides.
    letters: str  # The words run together.
    is_full: bool  # It has a given and a family name, however they are joined.
    is_formal: bool  # It is full and written as people write their names, unlike a login.
    spellings: tuple[str, ...]  # Two full names that share one of these are the same name.
    ends: str  # A full name without its middle names, in the order of the alphabet.
    marks: Marks = ()


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


@lru_cache(maxsize=200_000)
def parse_name(text: str) -> Name:
    text = _ASIDE.sub("", text).strip()
    name = _romanized(text)
    return name if text.isascii() else name._replace(marks=marks_of(text))


def _romanized(text: str) -> Name:
    plain = anyascii(text).replace("'", "")
    words = re.findall("[a-z0-9]+", (plain if " " in plain else _CAMEL.sub(" ", plain)).lower())
    words = [word for word in words if word not in TITLES] or words
    if " ".join(words) in STAND_INS or ROLES.issuperset(words) or text.startswith("Unnamed "):
        return Name((), "", False, False, (), "")
    if len(_UNSPACED.findall(text)) == len(letters := text.replace(" ", "")) > 1:
        # Many such names share one romanization, so only their own signs make them the same.
        return Name(tuple(words), "".join(words), True, False, (letters,), letters)
    long = [word for word in words if len(word) > 1 and word.isalpha()]
    if len(long) < (2 if len(words) < 3 else 1):
        return Name(tuple(words), "".join(words), False, False, (), "")
    spellings = {_spelt("".join(each)) for each in (words, sorted(words), words[-1:] + words[:-1])}
    is_formal = " " in text and all(map(str.isalpha, words))
    # A short word in the middle may be half of a given name, as in Chen Yi Jun.
    has_ends = len(long) > 1 and all(len(word) > 4 or word in PARTICLES for word in long[1:-1])
    ends = sorted(map(_spelt, (long[0], long[-1]) if has_ends else words))
    return Name(
        tuple(words), "".join(words), True, is_formal, tuple(sorted(spellings)), " ".join(ends)
    )


def agree(one: Name, other: Name) -> bool:
    """Each word of one is in the other, if only as an initial, a short form or with a slip."""
    if are_at_odds(one.marks, other.marks):
        return False
    if set(one.spellings) & set(other.spellings):
        return True
    short, long = sorted((one, other), key=lambda name: (len(name.words), name.words))
    unmatched = list(long.words)
    for word in sorted(short.words, key=lambda word: (word not in long.words, -len(word))):
        match = word if word in unmatched else next((w for w in unmatched if _fit(word, w)), None)
        if match is None:
            return False
        unmatched.remove(match)
    return are_related(one, other)


def are_related(one: Name, other: Name) -> bool:
    """They have a word in common, as after a marriage or with a nickname."""
    return any(
        _spelt(word) in _spelt(whole.letters) if len(word) > 3 else word in whole.words
        for part, whole in ((one, other), (other, one))
        for word in part.words
        if len(word) > 1 and word not in PARTICLES
    )


def _fit(one: str, other: str) -> bool:
    short, long = sorted((_spelt(one), _spelt(other)), key=len)
    # Yu is not short for Yun, but Y is an initial, and Chris is short for Christopher.
    if long.startswith(short) and (len(short) == 1 or short in GIVEN_NAMES or len(short) > 4):
        return True
    return short == long or (
        len(long) > 5 and bool(_one_shorter(long) & {short, *_one_shorter(short)})
    )


def _one_shorter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}


def _spelt(word: str) -> str:
    """Müller is also written Mueller."""
    return _UMLAUT.sub("", word) if "e" in word else word
