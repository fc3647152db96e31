"""Where a mark is part of a name, as in Hùng and Hưng, and where it may be left off, as in José."""

import re
import unicodedata
from itertools import pairwise

from anyascii import anyascii

Marks = tuple[tuple[str, str], ...]
"""Each word in ASCII and as it is written. Empty for a name whose marks tell nothing."""

# Latin, Greek, Cyrillic, Hebrew and Arabic come before this, and are often written without marks.
_ALWAYS_MARKED = re.compile("[\u0900-\u1cff\u3040-\ud7ff]")
# The hook, the horn, the dot below, and two marks on one letter.
_TONES = re.compile("[\u0309\u031b\u0323]|[\u0300-\u036f]{2}")
# Vietnamese, like Chinese in pinyin, writes each syllable as a word, and has few of them.
SYLLABLE = re.compile(r"(ngh?|[cgknpstz]h|tr|[b-df-hj-np-tv-z])?[aeiouy]{1,4}(n[gh]|ch|[cmnpt])?")


def marks_of(text: str) -> Marks:
    parted = "".join(f" {b}" if a.islower() and b.isupper() else b for a, b in pairwise(f" {text}"))
    words = re.findall(r"[^\s,._-]+", unicodedata.normalize("NFD", parted.lower()))
    plain = [anyascii(word).lower() for word in words]
    if _ALWAYS_MARKED.search(text):
        return tuple(sorted(pair for pair in zip(plain, words, strict=True) if pair[0] != pair[1]))
    # Beside two syllables there may be an initial, or a Western given name.
    others = [word for word, own in zip(words, plain, strict=True) if not SYLLABLE.fullmatch(own)]
    is_syllabic = not others or (len(words) - len(others) > 1 and all(map(str.isascii, others)))
    if is_syllabic or any(map(_TONES.search, words)):
        # Hoà and Hòa are one word: the tone may stand on either vowel.
        return tuple(sorted(zip(plain, ("".join(sorted(word)) for word in words), strict=True)))
    return ()


def are_at_odds(one: Marks, other: Marks) -> bool:
    """Both names have marks, and they write one word differently."""
    only_here, only_there = set(one) - set(other), set(other) - set(one)
    return any(
        plain == other_plain and _is_latin(written) == _is_latin(other_written)
        for plain, written in only_here
        for other_plain, other_written in only_there
    )


def _is_latin(written: str) -> bool:
    return not _ALWAYS_MARKED.search(written)
