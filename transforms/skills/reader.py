"""Find the likeliest cuts in a line from its words alone, one space-free chunk at a time."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf
from operator import itemgetter

from profilehouse.transforms.skills import affixes
from profilehouse.transforms.skills.lexicon import CACHE_SIZE, Lexicon, pieces_of

# A reading is the text with these marks in it, so that a line's readings join in one call.
CUT = "\n"
GUESS = "\r"

LONGEST_WORD = 22
OBVIOUS_WORD = 6
MOST_COST_PER_LETTER = 2.6
MOST_CUTS_IN_A_WORD = 14
RECUTS, RECUT_MARGIN = 5, 24.0
TURN_TO_LOWER_CASE, STEP_BACK, ALPHABET_STEP, REPEAT = 4.0, 5.0, 0.05, 2.0

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Before a capital or a dot, after any sign or digit, and around the `x` of `xDS`.
SHAPE_CUT = re.compile(r"(?=[A-Z.\d])|(?<=[^a-zA-Z])|(?<=[A-Z]{2})|(?<=[A-Z]{2}s)|(?=[a-z][A-Z])")
NAME_PREFIXES = tuple(prefix for prefix in affixes.NAME_PREFIXES if len(prefix) > 2)
CAPITAL_SUFFIXES = tuple(suffix for suffix in affixes.NAME_SUFFIXES if suffix.isupper())


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._humps_in_names = {
            word[max(0, hump.start() - 3) : hump.start() + 2]
            for word in lexicon.listed
            for hump in HUMP.finditer(word)
        }
        self._starts = {word[:end] for word in lexicon.listed for end in range(1, len(word) + 1)}
        self._read_chunk = lru_cache(4 * CACHE_SIZE)(self._chunk_reading)
        self._read_run = lru_cache(2 * CACHE_SIZE)(self._run_reading)
        self.recuts = lru_cache(CACHE_SIZE)(self._recuts)

    def read(self, text: str) -> tuple[list[str], bool]:
        """The items, and whether the words left no doubt about them."""
        marked = "".join(map(self._read_chunk, pieces_of(text)))
        return marked.replace(GUESS, "").replace("  ", " ").split(CUT), GUESS not in marked

    def _chunk_reading(self, chunk: str) -> str:
        """Cut where lower case turns to upper case, unless a name may span the turn."""
        first, *others = HUMP.split(chunk)
        runs = [first]
        for run in others:
            if self._may_span(runs[-1], run):
                runs[-1] += run
            else:
                runs.append(run)
        return CUT.join(map(self._read_run, runs))

    def _may_span(self, left: str, right: str) -> bool:
        humps, start = self._humps_in_names, right[:2]
        return (
            left[-3:] + start in humps
            or left[-2:] + start in humps
            or left[-1] + start in humps
            or left[-3:] + right[0] in humps
            or left[-2:] + right[0] in humps
            or len(right) < 3
            or right in affixes.NAME_SUFFIXES
            or right.startswith(CAPITAL_SUFFIXES)
            or left.endswith(NAME_PREFIXES)
            or len(left.lstrip()) < 3
            or "(" in left
        )

    def _run_reading(self, run: str) -> str:
        word = run.strip(" ")
        if len(word) < 2 or self.lexicon.known_cost(word) < inf:
            return run
        if pieces := self._known_pieces(run):
            return CUT.join(pieces)
        if cut := self._obvious_cut(run):
            return self._read_run(run[:cut]) + CUT + self._read_run(run[cut:])
        pieces = self._cheapest_pieces(run)
        return CUT.join(pieces) + GUESS * self._is_guess(pieces)

    def _known_pieces(self, run: str) -> list[str] | None:
        """The quick case: listed names in a row, between two plain words that end and start phrases."""
        first, last = _word_span(run)
        paths = self._phrase_endings(run, last) if first else {0: (0.0, [0])}
        for start in range(first, last):
            if start not in paths:
                continue
            before, cuts = paths[start]
            for end, cost in self._known_words_at(run, start, last):
                if end not in paths or before + cost < paths[end][0]:
                    paths[end] = (before + cost, [*cuts, end])
        if last not in paths or paths[last][0] > MOST_COST_PER_LETTER * (last - first):
            return None
        return [run[start:end] for start, end in pairwise([*paths[last][1][:-1], len(run)])]

    def _phrase_endings(self, run: str, last: int) -> dict[int, tuple[float, list[int]]]:
        """The known words that a run starts with, after its space."""
        listed, english, lower = self.lexicon.listed, self.lexicon.english, run.lower()
        return {
            end: (cost, [0, end])
            for end in range(3, min(last, LONGEST_WORD))
            if (lower[1:end] in english or run[1:end] in listed)
            and lower[1:end] not in affixes.UNFINISHED
            and (cost := self.lexicon.known_cost(run[1:end])) < inf
        }

    def _known_words_at(self, run: str, start: int, last: int) -> Iterator[tuple[int, float]]:
        """The ends and costs of the words from `start` on that can be an item, or start one."""
        lexicon, end = self.lexicon, start + 1
        while end <= last and (word := run[start:end]) in self._starts:
            if word in lexicon.stands_alone and word in lexicon.listed:
                yield end, lexicon.listed[word]
            end += 1
        if last < len(run):
            halves = run[start:last].split("-")
            cost_of = lexicon.half_cost if len(halves) > 1 else lexicon.known_cost
            if (cost := sum(map(cost_of, halves))) < inf:
                yield last, cost

    def _obvious_cut(self, run: str) -> int:
        """A long listed word at either end comes off, so that what is left is read only once."""
        first, last = _word_span(run)
        listed = self.lexicon.listed
        if first:
            ends = [end for end in range(OBVIOUS_WORD + 1, last - 2) if run[1:end] in listed]
            if len(ends) == 1 and run[ends[0]].isalpha() and run[ends[0]] != "s":
                return ends[0]
        for start in range(first + 3, last - OBVIOUS_WORD + 1):
            if run[start:last] in listed and run[start - 1].isalnum():
                is_apart = run[start].isupper() and not run[start - 1].islower()
                return start if is_apart and last < len(run) else 0
        return 0

    def _cheapest_pieces(self, run: str) -> list[str]:
        cost_of = self.lexicon.piece_cost
        paths: list[tuple[int, float, list[str]]] = [(0, 0.0, [])]
        for end in (*self._possible_cuts(run), len(run)):
            best: tuple[int, float, list[str]] = (end, inf, [])
            for start, before, pieces in paths[-MOST_CUTS_IN_A_WORD:]:
                if before + REPEAT < best[1]:
                    piece = run[start:end]
                    cost = cost_of(piece)
                    total = before + (_cost_after(pieces[-1], piece, cost) if pieces else cost)
                    if total < best[1]:
                        best = (end, total, [*pieces, piece])
            paths.append(best)
        return paths[-1][2]

    def _possible_cuts(self, run: str) -> list[int]:
        """Where the letters change shape, or a known word starts or ends."""
        first, last = _word_span(run)
        cuts = {first, last, *(found.start() for found in SHAPE_CUT.finditer(run))}
        known = self.lexicon.known_cost
        for start in range(first, last):
            if start in cuts and not run[start : start + 2].isupper():
                ends = range(start + 2 + (run[start - 1] != "-"), min(last, start + LONGEST_WORD))
                cuts.update([end for end in ends if known(run[start:end]) < inf][-3:])
        for end in range(last, first, -1):
            if end in cuts and run[end - 1].islower():
                starts = range(max(first + 2, end - LONGEST_WORD), end - 2)
                cuts.update([start for start in starts if known(run[start:end]) < inf][:2])
        return sorted(cut for cut in cuts if first < cut < last)

    def _is_guess(self, pieces: list[str]) -> bool:
        """Whether an unknown word is very long, or ends where its case does not show it."""
        words = [piece.strip(" ") for piece in pieces]
        unknown = {word for word in words if self.lexicon.known_cost(word) == inf}
        if len(words) == 1:
            return any(
                word.isalpha() and len(word) > (5 if word.isupper() else 16) for word in unknown
            )
        return any(
            {left, right} <= unknown and (right[0].islower() or (left[-1] + right).isupper())
            for left, right in pairwise(words)
        )

    def _recuts(self, run: str) -> list[list[str]]:
        """The few best ways to read a run, for when the best one breaks a rule of its list."""
        if not run.strip(" "):
            return []
        cost_of = self.lexicon.piece_cost
        costed = [(sum(map(cost_of, pieces)), pieces) for pieces in self._simple_readings(run)]
        costed.sort(key=itemgetter(0))
        return [pieces for cost, pieces in costed[:RECUTS] if cost < costed[0][0] + RECUT_MARGIN]

    def _simple_readings(self, run: str) -> Iterator[list[str]]:
        yield [run]
        for cut in self._possible_cuts(run):
            yield [run[:cut], run[cut:]]


def _word_span(run: str) -> tuple[int, int]:
    return int(run[0] == " "), len(run) - (run[-1] == " ")


def _cost_after(previous: str, piece: str, cost: float) -> float:
    """Lists are sorted, so an item tends to start like the one before it, or a little later."""
    if previous[0] == " ":
        return cost
    if piece == previous + " ":
        return REPEAT
    if piece <= previous:
        return cost + STEP_BACK
    if piece[0].islower() and not previous[0].islower():
        return cost + TURN_TO_LOWER_CASE
    return cost + ALPHABET_STEP * min(26, ord(piece[0]) - ord(previous[0]))
