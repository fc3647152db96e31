"""What a word costs: little if it is listed, more if it is English, most if it must be spelled."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf, log

from profilehouse.transforms.skills import affixes, costs
from profilehouse.transforms.skills.canonical import SMALL_WORDS

CACHE_SIZE = 1 << 16

PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|.")
UNSPEAKABLE = re.compile(r"[^AEIOUY]{3}|[AEIOU]{3}|^[^AEIOUY][^AEIOUYHLRCPT]")
# Shaped like `QoS`, `SRv6` or `k0s`.
SHORT_NAME = re.compile(r"[A-Z][a-z]{1,2}[A-Z]|[A-Z]{2,4}v\d|[A-Za-z]\d{1,2}[A-Za-z]")
ACRONYM_WITH_TAIL = re.compile(r"([A-Z]{2,})([a-z]{2,})")


class WordCosts:
    def __init__(
        self,
        names: Mapping[str, float],
        jargon: Iterable[str],
        topics: Iterable[str],
        english: Mapping[str, int],
    ) -> None:
        self.english = english
        # Every spelling of the words that we list, as opposed to plain English.
        self.listed: dict[str, float] = {}
        for name, cost in names.items():
            self._list_name(name, cost)
        for word in jargon:
            self.listed[word] = self.listed[word.capitalize()] = costs.JARGON
        # The words that are often a whole item.
        self.stands_alone = {
            spelling
            for name in (*names, *topics)
            for spelling in (name, name.lower(), name.capitalize())
            if spelling == name or name.islower() or name.lower() not in english
        } - affixes.NAME_SUFFIXES.difference(topics, ["JS", "TS", "RPC"])
        self._part = lru_cache(CACHE_SIZE)(self._part_cost)

    def _list_name(self, name: str, cost: float) -> None:
        for word in set(name.split()) - SMALL_WORDS:
            # In another case, a short name is more often a chance run of letters.
            recased = cost + costs.RECASED * max(1, 5 - len(word))
            for spelling in (word.lower(), word.capitalize(), word.upper()):
                self.listed[spelling] = min(recased, self.listed.get(spelling, inf))
            self.listed[word] = min(cost, self.listed.get(word, inf))

    def known(self, word: str) -> float:
        """The cost of a listed or English word, and infinity for any other."""
        if cost := self.listed.get(word):
            return cost
        rank = self.english.get(word.lower())
        if rank is None or not word[1:].islower():
            return inf
        return costs.ENGLISH + log(rank + 300) + costs.SHORT_ENGLISH * max(0, 4 - len(word))

    def known_beside_hyphen(self, word: str) -> float:
        return costs.JARGON if word.lower() in affixes.PARTICLES else self.known(word)

    def unknown(self, word: str) -> float:
        """The cost of a word's parts (`Cloud`, `3`, `.`) and of the joints between them."""
        parts = PART.findall(word)
        if len(parts) < 2:
            return self._part(word)
        cost = self._cost_of_parts(parts)
        if SHORT_NAME.fullmatch(word):
            return min(cost, costs.SHORT_NAME)
        if tail := ACRONYM_WITH_TAIL.fullmatch(word):
            return min(cost, self._cost_of_parts([tail[1], tail[2]]))
        return cost

    def _cost_of_parts(self, parts: list[str]) -> float:
        prefix = costs.NAME_PREFIX if len(parts[0]) > 1 else costs.LETTER_PREFIX
        totals = [0.0, prefix if parts[0] in affixes.NAME_PREFIXES else self._part(parts[0])]
        for end in range(2, len(parts) + 1):
            best = totals[-1] + self._cost_of_next_part(parts, end - 1)
            for start in range(max(0, end - 4), end - 1):
                if name := self.listed.get("".join(parts[start:end])):
                    is_glued = start > 0 and parts[start - 1] not in "._&"
                    best = min(best, totals[start] + name + costs.NAME_IN_NAME * is_glued)
            totals.append(best)
        return totals[-1]

    def _cost_of_next_part(self, parts: list[str], place: int) -> float:
        left, part = parts[place - 1], parts[place]
        if not part.isalpha():
            return self._part(part) + _cost_in_name(left)
        if not left.isalpha():
            return self._part(part) + _cost_after_sign(left, part)
        lateness = costs.THIRD_PART * (place > 1)
        if part in affixes.NAME_SUFFIXES:
            return costs.NAME_SUFFIX + _cost_in_name(left) / 2 + lateness
        if place == 1 and left in affixes.NAME_PREFIXES:
            return self._part(part) + _cost_in_name(part)
        return self._part(part) + _hump(left) + lateness + _cost_in_name(left) + _cost_in_name(part)

    def _part_cost(self, part: str) -> float:
        if not part.isalpha():
            return costs.DIGITS if part.isdigit() else costs.SIGN
        if (known := self.known(part)) < inf:
            return known
        length = len(part)
        if part.isupper():
            return self._acronym_cost(part)
        if length > 2 and part[:-1].isupper():
            return self._part(part[:-1]) + costs.DERIVED
        late = costs.LATE_LETTER * max(0, length - 7)
        spelled = costs.UNKNOWN + costs.UNKNOWN_LETTER * max(3 + part.islower(), length) + late
        if not 4 < length < 20:
            return spelled
        return min(spelled, self._as_compound(part), self._as_suffixed(part))

    def _acronym_cost(self, part: str) -> float:
        """Long acronyms are made to be spoken, and two short ones in a row are not."""
        letter = costs.LATE_CAPITAL if UNSPEAKABLE.search(part) else costs.LATE_SPOKEN_CAPITAL
        cost = (
            costs.ACRONYM + costs.FOURTH_CAPITAL * (len(part) > 3) + letter * max(0, len(part) - 4)
        )
        return min(cost, costs.WORD_IN_CAPITALS) if part.lower() in self.english else cost

    def _as_compound(self, word: str) -> float:
        """The cost as a prefix and a known word, or as two short words run together."""
        best = inf
        for cut in range(2, min(len(word) - 2, 8)):
            first, rest = word[:cut], word[cut:]
            if first.lower() in affixes.WORD_PREFIXES:
                best = min(best, self.known(rest) + costs.DERIVED)
            elif cut > 2 and len(rest) < 10 and not self._is_likely_ending(first):
                joint = costs.COMPOUND + costs.TOPIC_PART * (rest in self.stands_alone)
                best = min(best, self.known(first) + self.known(rest) + joint)
        return best

    def _is_likely_ending(self, word: str) -> bool:
        """After `tests` or `Docker`, a word is more often the next item than half of a compound."""
        return word in self.stands_alone or (word.endswith(("s", "ing")) and word[-2:] != "ss")

    def _as_suffixed(self, word: str) -> float:
        if not word.endswith(affixes.WORD_SUFFIXES):
            return inf
        stems = (word[: -len(end)] for end in affixes.WORD_SUFFIXES if word.endswith(end))
        roots = [root for stem in stems if len(stem) > 2 for root in _roots(stem)]
        return min(map(self.known, roots), default=inf) + costs.DERIVED


def _roots(stem: str) -> tuple[str, str]:
    """`Trac` comes from `Trace`, and `Snapshott` from `Snapshot`."""
    return stem, stem[:-1] if stem[-1] == stem[-2] else stem + "e"


def _hump(left: str) -> float:
    if left.isupper():
        return costs.ACRONYM_HUMP
    return costs.LOWER_HUMP if left.islower() else costs.HUMP


def _cost_after_sign(sign: str, part: str) -> float:
    if sign in "+#":
        return costs.BAD_EDGE
    if sign.isdigit() and len(part) > 1:
        return (costs.DIGIT_LOWER if part.islower() else costs.DIGIT_UPPER) + _cost_in_name(part)
    return _cost_in_name(part) if part.isupper() else 0.0


def _cost_in_name(part: str) -> float:
    """Mixed-case names are made of short words and short acronyms."""
    if part.isupper():
        return costs.LONG_ACRONYM_PART * max(0, len(part) - 3)
    is_topic = len(part) > 6 and part.endswith(affixes.TOPIC_ENDINGS)
    return costs.LONG_PART * max(0, len(part) - 6) + costs.TOPIC_PART * is_topic
