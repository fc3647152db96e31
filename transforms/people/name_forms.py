"""Finds a full name in other people's text, in any order, case or spelling of its accents."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import polars as pl
from anyascii import anyascii

from profilehouse.transforms.people.erasure import BLANK, UNSPACED, Erasures

Words = tuple[str, ...]

_WORD = re.compile(rf"[{UNSPACED}]|(?:(?![{UNSPACED}])[^\W_][\u0300-\u036f]*)+")
_ANY_WORD = rf"[{UNSPACED}]|[\pL\pN\u0300-\u036f--[{UNSPACED}]]+"  # The same, for polars.
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z])")
_UMLAUT = re.compile("(?<=[aou])e")
_SHORTEST_GLUED = 8  # Letters. Jo In would be taken for "join".


class NameForms:
    def __init__(self, names: Iterable[str]) -> None:
        self._as_written: set[Words] = set()
        self._turned: set[Words] = set()
        for words in (words for words in map(_words, names) if len(words) > 1):
            for own in (words, (words[0], words[-1])) if words[0].isascii() else (words,):
                if min(len(own[0]), len(own[-1])) > 1 or own == words:
                    self._as_written.add(own)
                    self._turned |= {own[-1:] + own[:-1], own[1:] + own[:1]}
        forms = self._as_written | self._turned
        glued = (_plain("".join(words)) for words in forms)
        self._as_written |= {(word,) for word in glued if len(word) >= _SHORTEST_GLUED}
        self._first_words = {words[0] for words in self._as_written | self._turned}
        self._most_words = max(map(len, forms), default=0)

    def blanked(self, texts: pl.Series) -> pl.Series:
        """Only the texts that have one of the names' words are looked into."""
        if not self._first_words:
            return texts
        telling = [word for word in vocabulary(texts) if _plain(word) in self._first_words]
        named = texts.filter(texts.str.contains_any(telling)).unique() if telling else texts.clear()
        return texts.replace(named, pl.Series(map(self.blank, named), dtype=pl.String))

    def blank(self, text: str) -> str:
        pieces, position = [], 0
        for start, end in self._places(text):
            if start >= position:
                pieces += [text[position:start], BLANK]
                position = end
        return "".join([*pieces, text[position:]])

    def _places(self, text: str) -> Iterator[tuple[int, int]]:
        found = list(_WORD.finditer(text))
        words = tuple(_plain(word[0]) for word in found)
        for first in (n for n, word in enumerate(words) if word in self._first_words):
            for last in reversed(range(first, min(first + self._most_words, len(words)))):
                start, end = found[first].start(), found[last].end()
                run, written = words[first : last + 1], text[start:end]
                # Will Page is not in "the page will load".
                is_prose = written.islower() and " " in written and "," not in written
                if run in self._as_written or (run in self._turned and not is_prose):
                    yield start, end


def forgotten_names_in(texts: pl.Series, erasures: Erasures) -> set[str]:
    """The forgotten names whose every word is somewhere in the texts."""
    if not erasures.has_hints:
        return set()
    words = vocabulary(texts)
    parts = {part for word in words for part in _CAMEL.split(word)}
    return erasures.names_among({*words, *parts, *map(_plain, parts)})


def without_namesakes(names: set[str], living: Iterable[str | None]) -> set[str]:
    """Where somebody else has the name, a text means them."""
    taken = {tuple(sorted(_words(name))) for name in living if name} if names else set()
    return {name for name in names if tuple(sorted(_words(name))) not in taken}


def vocabulary(texts: pl.Series) -> list[str]:
    return texts.unique().str.extract_all(_ANY_WORD).explode().drop_nulls().unique().to_list()


def _words(name: str) -> Words:
    return tuple(map(_plain, _WORD.findall(name)))


@lru_cache(maxsize=100_000)
def _plain(word: str) -> str:
    """Many signs of an unspaced script share one romanization, so they stay as they are."""
    if re.match(f"[{UNSPACED}]", word):
        return word
    return _UMLAUT.sub("", anyascii(word).lower())
