"""Where a mark is part of a name, as in Hùng and Hưng, and where it may be left off, as in José."""

import re
import unicodedata

from anyascii import anyascii

Marks = tuple[tuple[str, str], ...]
"""Each word in ASCII and as it is written. Empty for a name whose marks tell nothing."""

# Latin, Greek, Cyrillic, Hebrew and Arabic come before this, and are often written without marks.
_ALWAYS_MARKED = re.compile("[\u0900-\u1cff\u3040-\ud7ff]")
_TONES = re.compile("[\u0309\u031b\u0323]")  # The hook, the horn and the dot below.
# Vietnamese, like Chinese in pinyin, writes each syllable as a word, and has few of them.
SYLLABLE = re.compile(r"(ngh?|[cgknpstz]h|tr|[b-df-hj-np-tv-z])?[aeiouy]{1,4}(n[gh]|ch|[cmnpt])?")


def marks_of(text: str) -> Marks:
    words = re.findall(r"[^\s,.-]+", unicodedata.normalize("NFD", text.lower()))
    plain = [anyascii(word).lower() for word in words]
    if _ALWAYS_MARKED.search(text):
        return tuple(sorted(pair for pair in zip(plain, words, strict=True) if pair[0] != pair[1]))
    if any(map(_TONES.search, words)) or all(map(SYLLABLE.fullmatch, plain)):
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
