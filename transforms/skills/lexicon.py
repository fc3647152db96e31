"""How surprising a word is, as a cost: roughly the negative logarithm of its probability.

A *piece* is one word with the spaces that touch it, so its place in the item shows:
"API " starts an item, " Design" ends one, and "Docker" is a whole item.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf, log

from profilehouse.transforms.skills import affixes
from profilehouse.transforms.skills.canonical import SMALL_WORDS
from profilehouse.transforms.skills.vocabulary import Vocabulary

CACHE_SIZE = 1 << 16

COMMON_LANGUAGE = 3.0
RARE_LANGUAGE = 7.5
COMMON = 7.5
NAME = 5.5
RARE_NAME = 11.0
RECASED = 4.0
ENGLISH = 3.0
SHORT_ENGLISH = 3.0
UNKNOWN = 5.5
UNKNOWN_LETTER = 2.1
LATE_LETTER = 0.5
ACRONYM = 11.0
FOURTH_CAPITAL = 2.5
LATE_CAPITAL = 6.5
DERIVED = 3.0
COMPOUND = 2.0
HUMP = 3.5
ACRONYM_HUMP = 4.0
LOWER_HUMP = 6.0
LOWER_TAIL = 0.0
THIRD_PART = 5.5
NAME_IN_NAME = 6.0
AFFIX = 5.0
LONG_ACRONYM = 3.0
LONG_PART = 1.2
TOPIC_PART = 3.0
NEW_FIRST_WORD = 3.5
NEW_LAST_WORD = 6.0
NEW_HALF = 3.0
LONE_FRAGMENT = 3.0
LONE_LOWER_WORD = 6.0
LONE_NEW_LOWER = 0.0
LONE_WORD = 2.0
DIGITS = 4.0
DIGIT_LOWER = 1.0
DIGIT_UPPER = 4.0
PUNCTUATION = 2.0
UNFINISHED = 6.0
LONE_LETTER = 8.0
BAD_EDGE = 15.0

PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|.")
ACRONYM_WITH_TAIL = re.compile(r"([A-Z]{2,})([a-z]{2,})")
LINK = re.compile(r"([-/()])")
AFTER_BRACKET = re.compile(r"\)\w")
NEVER_FIRST = frozenset("-/)+#,&:_'’]")
NEVER_LAST = frozenset("-/(.,&:_'’[@")


class Lexicon:
    def __init__(
        self,
        names: Mapping[str, float],
        jargon: Iterable[str],
        topics: Iterable[str],
        english: Mapping[str, int],
    ) -> None:
        self.english = english
        # The words that we list, as opposed to plain English.
        self.listed: dict[str, float] = {}
        for name, cost in names.items():
            self._list_name(name, cost)
        for word in jargon:
            self.listed[word] = self.listed[word.capitalize()] = COMMON
        self.stands_alone = {
            spelling
            for name in (*names, *topics)
            for spelling in (name, name.lower(), name.capitalize())
            if spelling == name or spelling.lower() not in english or name.islower()
        } - {"DB", "OS", "IO", "ID", "VM"}
        self.piece_cost = lru_cache(CACHE_SIZE)(self._piece_cost)
        self.item_cost = lru_cache(CACHE_SIZE)(self._item_cost)
        self._part_cost = lru_cache(CACHE_SIZE)(self._plain_part_cost)

    def _list_name(self, name: str, cost: float) -> None:
        for word in name.split():
            if word in SMALL_WORDS:
                continue
            # In another case, a short name is more often a chance run of letters.
            recased = cost + RECASED * max(1, 5 - len(word))
            for spelling in (word.lower(), word.capitalize(), word.upper()):
                self.listed[spelling] = min(recased, self.listed.get(spelling, inf))
            self.listed[word] = min(cost, self.listed.get(word, inf))

    def known_cost(self, word: str) -> float:
        """The cost of a listed or English word, and infinity for any other."""
        if cost := self.listed.get(word):
            return cost
        rank = self.english.get(word.lower())
        if rank is None or not word[1:].islower():
            return inf
        return ENGLISH + log(rank + 300) + SHORT_ENGLISH * max(0, 4 - len(word))

    def half_cost(self, half: str) -> float:
        """Like `known_cost`, for a word beside a hyphen, where `up` and `e` are at home."""
        return COMMON if half.lower() in affixes.PARTICLES else self.known_cost(half)

    def _item_cost(self, item: str) -> float:
        return sum(map(self.piece_cost, pieces_of(item)))

    def _piece_cost(self, piece: str) -> float:
        word = piece.strip(" ")
        if not word:
            return BAD_EDGE
        cost = self.known_cost(word)
        is_known = cost < inf
        if not is_known:
            cost = self._unknown_cost(word, piece)
        if word == piece and word not in self.stands_alone:
            cost += _cost_of_standing_alone(word, is_known)
        if piece[-1] != " " and word.lower() in affixes.UNFINISHED:
            cost += UNFINISHED
        if not word.isalpha() or word in SMALL_WORDS:
            cost += BAD_EDGE * _bad_edges(piece, word, is_known)
        return cost

    def _unknown_cost(self, word: str, piece: str) -> float:
        """New words are rarer inside phrases than alone, but `on-device` is not a new word."""
        novelty = NEW_LAST_WORD if piece[0] == " " else NEW_FIRST_WORD if piece[-1] == " " else 0.0
        if word.isalnum():
            return self._built_cost(word) + novelty
        return sum(
            min(self.half_cost(half), self._built_cost(half) + novelty + NEW_HALF)
            if half not in "-/()"
            else PUNCTUATION * len(half)
            for half in LINK.split(word)
        ) + BAD_EDGE * bool(AFTER_BRACKET.search(word))

    def _built_cost(self, word: str) -> float:
        """An unknown word costs its parts (`Cloud`, `3`, `-`) and the joints between them."""
        parts = PART.findall(word)
        if len(parts) == 1:
            return self._part_cost(word)
        cost = self._cost_of_parts(parts)
        if tail := ACRONYM_WITH_TAIL.fullmatch(word):
            return min(cost, self._cost_of_parts([tail[1], tail[2]]))
        return cost

    def _cost_of_parts(self, parts: list[str]) -> float:
        first = AFFIX if parts[0] in affixes.NAME_PREFIXES else self._part_cost(parts[0])
        costs = [0.0, first]
        for end in range(2, len(parts) + 1):
            best = costs[-1] + self._cost_of_next_part(parts, end - 1)
            for start in range(max(0, end - 4), end - 1):
                if name := self.listed.get("".join(parts[start:end])):
                    is_glued = start > 0 and parts[start - 1].isalnum()
                    best = min(best, costs[start] + name + NAME_IN_NAME * is_glued)
            costs.append(best)
        return costs[-1]

    def _cost_of_next_part(self, parts: list[str], place: int) -> float:
        left, part = parts[place - 1], parts[place]
        cost = self._part_cost(part)
        if not part.isalpha():
            return cost + _cost_in_name(left)
        if not left.isalpha():
            return cost + _cost_after_sign(left, part)
        if part in affixes.NAME_SUFFIXES:
            return AFFIX + _cost_in_name(left) / 2 + THIRD_PART * (place > 1)
        if place == 1 and left in affixes.NAME_PREFIXES:
            return cost + _cost_in_name(part)
        hump = ACRONYM_HUMP if left.isupper() else LOWER_HUMP if left.islower() else HUMP
        hump += THIRD_PART * (place > 1) + LOWER_TAIL * part.islower()
        return cost + hump + _cost_in_name(left) + _cost_in_name(part)

    def _plain_part_cost(self, part: str) -> float:
        if part.isdigit():
            return DIGITS
        if not part.isalpha():
            return PUNCTUATION
        if (known := self.known_cost(part)) < inf:
            return known
        if part.isupper():
            return ACRONYM + FOURTH_CAPITAL * (len(part) > 3) + LATE_CAPITAL * max(0, len(part) - 4)
        if part[:-1].isupper() and len(part) > 2:
            return self._part_cost(part[:-1]) + DERIVED
        spelled = UNKNOWN + UNKNOWN_LETTER * max(3, len(part)) + LATE_LETTER * max(0, len(part) - 7)
        return min(spelled, self._derived_cost(part)) if 4 < len(part) < 20 else spelled

    def _may_compound(self, first: str) -> bool:
        """A word that is an item already is more often followed by the next item."""
        return first not in self.stands_alone and not first.endswith("ing")

    def _derived_cost(self, word: str) -> float:
        """The cost as a known word with an affix, or as two short words run together."""
        cost = self.known_cost
        best = inf
        for cut in range(2, min(len(word) - 2, 8)):
            first, rest = word[:cut], word[cut:]
            if first.lower() in affixes.WORD_PREFIXES:
                best = min(best, cost(rest) + DERIVED)
            elif cut > 2 and len(rest) < 10 and self._may_compound(first):
                best = min(best, cost(first) + cost(rest) + COMPOUND)
        if word.endswith(affixes.WORD_SUFFIXES):
            for suffix in affixes.WORD_SUFFIXES:
                stem = word.removesuffix(suffix)
                if 2 < len(stem) < len(word):
                    best = min(best, cost(stem) + DERIVED, cost(stem + "e") + DERIVED)
        return best


def skill_lexicon(words: Vocabulary) -> Lexicon:
    rare = [*words.languages, *(other for others in words.synonyms.values() for other in others)]
    names = {name: RARE_NAME for name in rare if len(name) > 2 and not words.is_english(name)}
    names |= dict.fromkeys([*words.technologies, *words.common_languages], NAME)
    return Lexicon(names, words.jargon, words.topics, words.english)


def language_lexicon(words: Vocabulary) -> Lexicon:
    mixed_case = [name for name in words.technologies if re.search("[a-z]{3}[A-Z]", name)]
    others = [other for name in words.common_languages for other in words.synonyms.get(name, [])]
    names = dict.fromkeys([*mixed_case, *words.languages, *words.file_types], RARE_LANGUAGE)
    common = [*(other for other in others if len(other) < 5), *words.common_languages]
    names |= {name.upper(): COMMON_LANGUAGE + 2 for name in others if len(name) == 3}
    names |= dict.fromkeys(common, COMMON_LANGUAGE)
    for name in common:
        names[name.lower()] = min(names.get(name.lower(), inf), COMMON_LANGUAGE + 2)
    return Lexicon(names, (), (), words.english)


def pieces_of(text: str) -> list[str]:
    """The words of a text, each with its spaces. So every space appears twice."""
    return text.replace(" ", " \n ").split("\n")


def _cost_of_standing_alone(word: str, is_known: bool) -> float:
    """`Compaction` is a likely skill and `Tilt` may be a name, but `data` and `Mo` are neither."""
    if len(word) == 1:
        return LONE_LETTER
    if (
        word in affixes.NAME_SUFFIXES
        or word in affixes.NAME_PREFIXES
        or (len(word) < 3 and word.isalpha())
    ):
        return LONE_FRAGMENT
    if not is_known:
        return LONE_NEW_LOWER * word.islower()
    if word.endswith(affixes.TOPIC_ENDINGS):
        return 0.0
    return LONE_LOWER_WORD if word.islower() else LONE_WORD


def _bad_edges(piece: str, word: str, is_known: bool) -> int:
    is_small = word in SMALL_WORDS
    unclosed = word.count("(") - word.count(")")
    odd_start = word[0] in NEVER_FIRST or word[0] == "(" or (word[0] == "." and not is_known)
    starts_badly = piece[0] != " " and (is_small or unclosed < 0 or odd_start or word.isdigit())
    ends_badly = piece[-1] != " " and (is_small or unclosed > 0 or word[-1] in NEVER_LAST)
    return starts_badly + ends_badly


def _cost_after_sign(sign: str, part: str) -> float:
    if sign in "+#":
        return BAD_EDGE
    # After a digit, a letter or a small word may go on (`I2S`, `log4net`); a capital seldom does.
    if sign.isdigit() and len(part) > 1:
        return (DIGIT_LOWER if part.islower() else DIGIT_UPPER) + _cost_in_name(part)
    return _cost_in_name(part) if part.isupper() else 0.0


def _cost_in_name(part: str) -> float:
    """Mixed-case names are made of short words and short acronyms."""
    if part.isupper():
        return LONG_ACRONYM * max(0, len(part) - 3)
    is_topic = len(part) > 6 and part.endswith(affixes.TOPIC_ENDINGS)
    return LONG_PART * max(0, len(part) - 6) + TOPIC_PART * is_topic
