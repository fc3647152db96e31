"""Find the likeliest cuts in a line from its words alone.

No item starts or ends with a space, so each space-free *chunk* is read, and cached, on its own.
A chunk falls into *runs* at its plain changes of case, and only a strange run needs a search.
"""

import re
from functools import lru_cache, partial
from itertools import accumulate, pairwise
from math import inf

from profilehouse.transforms.skills import affixes
from profilehouse.transforms.skills.lexicon import Lexicon, in_ascii, pieces_of
from profilehouse.transforms.skills.search import (
    LONGEST_WORD,
    best_recuts,
    cheapest_pieces,
    word_span,
)
from profilehouse.transforms.skills.word_costs import CACHE_SIZE

# A reading is the text with this mark at each cut, so that a line's readings join in one call.
CUT = "\n"

OBVIOUS_WORD = 6
MOST_COST_PER_LETTER = 2.6

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
LONG_PREFIXES = tuple(prefix for prefix in affixes.NAME_PREFIXES if len(prefix) > 1)
CAPITAL_SUFFIXES = tuple(suffix for suffix in affixes.NAME_SUFFIXES if suffix.isupper())

# By the place that a path has reached: its cost, and the cuts on the way.
Paths = dict[int, tuple[float, list[int]]]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self._words = lexicon, lexicon.words
        self._humps_in_names = {
            word[max(0, hump.start() - 3) : hump.start() + 2]
            for word in self._words.listed
            for hump in HUMP.finditer(word)
        }
        alone = self._words.stands_alone.intersection(self._words.listed)
        self._item_starts = {word[:end] for word in alone for end in range(1, len(word) + 1)}
        self._read_chunk = lru_cache(4 * CACHE_SIZE)(self._chunk_reading)
        self._read_run = lru_cache(2 * CACHE_SIZE)(self._run_reading)
        self.recuts = lru_cache(CACHE_SIZE)(partial(best_recuts, lexicon=lexicon))

    def read(self, text: str) -> list[str]:
        if (plain := in_ascii(text)) != text:
            return cut_at(text, [0, *accumulate(map(len, self.read(plain)))])
        return "".join(map(self._read_chunk, pieces_of(text))).replace("  ", " ").split(CUT)

    def _chunk_reading(self, chunk: str) -> str:
        first, *others = HUMP.split(chunk)
        runs = [first]
        for run in others:
            if self._name_may_span(runs[-1], run):
                runs[-1] += run
            else:
                runs.append(run)
        return CUT.join(map(self._read_run, runs))

    def _name_may_span(self, left: str, right: str) -> bool:
        humps, end, start = self._humps_in_names, left[-3:], right[:2]
        return (
            end + start in humps
            or end[1:] + start in humps
            or end[2:] + start in humps
            or end + start[0] in humps
            or end[1:] + start[0] in humps
            or right in affixes.NAME_SUFFIXES
            or right.startswith(CAPITAL_SUFFIXES)
            or left.endswith(LONG_PREFIXES)
            or len(left.lstrip()) < 3
            or len(right) < 3
            or "(" in left
        )

    def _run_reading(self, run: str) -> str:
        word = run.strip(" ")
        if len(word) < 2 or self._words.known(word) < inf:
            return run
        if cuts := self._cuts_between_known_words(run):
            return CUT.join(cut_at(run, cuts))
        if cut := self._obvious_cut(run):
            return self._read_run(run[:cut]) + CUT + self._read_run(run[cut:])
        return CUT.join(cheapest_pieces(run, self.lexicon))

    def _cuts_between_known_words(self, run: str) -> list[int] | None:
        """The quick case: the end of a phrase, some listed items, and the start of a phrase."""
        first, last = word_span(run)
        paths = self._phrase_endings(run, last) if first else {0: (0.0, [0])}
        for start in range(first, last):
            if start in paths:
                before, cuts = paths[start]
                for end, cost in self._known_words_at(run, start, last):
                    if end not in paths or before + cost < paths[end][0]:
                        paths[end] = (before + cost, [*cuts, end])
        if last not in paths or paths[last][0] > MOST_COST_PER_LETTER * (last - first):
            return None
        return [*paths[last][1][:-1], len(run)]

    def _phrase_endings(self, run: str, last: int) -> Paths:
        listed, english, lower = self._words.listed, self._words.english, run.lower()
        return {
            end: (self._words.known(run[1:end]), [0, end])
            for end in range(3, min(last, LONGEST_WORD))
            if (lower[1:end] in english or run[1:end] in listed)
            and lower[1:end] not in affixes.UNFINISHED
        }

    def _known_words_at(self, run: str, start: int, last: int) -> list[tuple[int, float]]:
        """The ends and costs of the words from `start` on that can be an item, or start one."""
        words, end, found = self._words, start + 1, []
        while end <= last and (word := run[start:end]) in self._item_starts:
            if word in words.stands_alone and word in words.listed:
                found.append((end, words.listed[word]))
            end += 1
        if last < len(run):
            word = run[start:last]
            is_plain = "-" not in word
            halves = () if is_plain else map(words.known_beside_hyphen, word.split("-"))
            found.append((last, words.known(word) if is_plain else sum(halves)))
        return found

    def _obvious_cut(self, run: str) -> int:
        """A long listed word at either end comes off, so that the rest is searched only once."""
        first, last = word_span(run)
        listed = self._words.listed
        if first:
            ends = [end for end in range(OBVIOUS_WORD + 1, last - 2) if run[1:end] in listed]
            if len(ends) == 1 and run[ends[0]].isalpha() and run[ends[0]] != "s":
                return ends[0]
        for start in range(first + 3, last - OBVIOUS_WORD + 1):
            if run[start:last] in listed and run[start - 1].isalnum():
                is_apart = run[start].isupper() and not run[start - 1].islower()
                return start if is_apart and last < len(run) else 0
        return 0


def cut_at(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise(cuts)]
