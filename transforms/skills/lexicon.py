"""What a word costs in its place in an item, for lists of skills and for lists of languages.

A *piece* is one word with the spaces that touch it, so that its place shows:
"API " starts an item, " Design" ends one, and "Docker" is a whole item.
"""

import re
import unicodedata
from functools import lru_cache
from math import inf

from profilehouse.transforms.skills import affixes, costs
from profilehouse.transforms.skills.canonical import SMALL_WORDS
from profilehouse.transforms.skills.vocabulary import Vocabulary
from profilehouse.transforms.skills.word_costs import CACHE_SIZE, WordCosts

LINK = re.compile(r"[-/()]")
AFTER_BRACKET = re.compile(r"\)\w")
NEVER_FIRST = frozenset("-/()+#,&:_'’")
NEVER_LAST = frozenset("-/(.,&:_'’[@")


class Lexicon:
    def __init__(self, words: WordCosts) -> None:
        self.words = words
        self.piece_cost = lru_cache(CACHE_SIZE)(self._piece_cost)
        self.item_cost = lru_cache(CACHE_SIZE)(self._item_cost)
        self.is_doubtful = lru_cache(2 * CACHE_SIZE)(self._is_doubtful)

    def _item_cost(self, item: str) -> float:
        return sum(map(self.piece_cost, pieces_of(item)))

    def _is_doubtful(self, item: str) -> bool:
        """Whether an item holds a word so strange that it may well be two."""
        words = self.words
        return any(
            words.known(word) == inf and words.unknown(word) > costs.DOUBTFUL_WORD
            for word in LINK.sub(" ", in_ascii(item)).split()
            if word not in words.listed
        )

    def _piece_cost(self, piece: str) -> float:
        piece = in_ascii(piece)
        word = piece.strip(" ")
        if not word:
            return costs.BAD_EDGE
        cost = self.words.known(word)
        is_known = cost < inf
        if not is_known:
            cost = self._new_word_cost(word, piece)
        if word == piece and word not in self.words.stands_alone:
            cost += _cost_of_standing_alone(word, is_known)
        if piece[-1] != " " and word.lower() in affixes.UNFINISHED:
            cost += costs.UNFINISHED
        if not word.isalpha() or word in SMALL_WORDS:
            cost += costs.BAD_EDGE * _bad_edges(piece, word, is_known)
        return cost

    def _new_word_cost(self, word: str, piece: str) -> float:
        """New words are rarer inside phrases than alone, but `on-device` is not a new word."""
        is_last, is_first = piece[0] == " ", piece[-1] == " "
        novelty = costs.NEW_LAST_WORD if is_last else costs.NEW_FIRST_WORD * is_first
        halves = LINK.split(word)
        if len(halves) == 1:
            return self.words.unknown(word) + novelty
        cost = costs.SIGN * (len(halves) - 1) + costs.BAD_EDGE * bool(AFTER_BRACKET.search(word))
        for half in filter(None, halves):
            as_new = self.words.unknown(half) + novelty + costs.NEW_BESIDE_HYPHEN
            as_short = costs.SHORT_HALF if len(half) < 3 else inf
            cost += min(self.words.known_beside_hyphen(half), as_new, as_short)
        return cost


def skill_lexicon(known: Vocabulary) -> Lexicon:
    rare = [*known.languages, *(other for others in known.synonyms.values() for other in others)]
    names = {name: costs.RARE_NAME for name in rare if len(name) > 2 and not known.is_english(name)}
    names |= dict.fromkeys([*known.technologies, *known.common_languages], costs.NAME)
    return Lexicon(WordCosts(names, known.jargon, known.topics, known.english))


def language_lexicon(known: Vocabulary) -> Lexicon:
    common = known.common_languages
    endings = [other for name in common for other in known.synonyms.get(name, []) if len(other) < 5]
    mixed_case = [name for name in known.technologies if re.search("[a-z]{3}[A-Z]", name)]
    names = dict.fromkeys([*mixed_case, *known.languages, *known.file_types], costs.RARE_LANGUAGE)
    recased = [*map(str.lower, common), *endings, *(e.upper() for e in endings if len(e) == 3)]
    names |= dict.fromkeys(recased, costs.RECASED_LANGUAGE)
    names |= dict.fromkeys(common, costs.COMMON_LANGUAGE)
    return Lexicon(WordCosts(names, (), (), known.english))


def pieces_of(text: str) -> list[str]:
    """The words of a text, each with its spaces. So every space appears twice."""
    return text.replace(" ", " \n ").split("\n")


def in_ascii(text: str) -> str:
    """The text with an ASCII letter of the same case in place of each other letter."""
    return text if text.isascii() else "".join(map(_ascii_letter, text))


def _ascii_letter(character: str) -> str:
    if not character.isalpha():
        return character
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "Q" if character.isupper() else "q"


def _cost_of_standing_alone(word: str, is_known: bool) -> float:
    """`Compaction` is a likely skill and `Tilt` may be a name, but `data` and `Mo` are neither."""
    if len(word) == 1 or (len(word) == 2 and word[1].islower()):
        return costs.LONE_FRAGMENT
    if word in affixes.NAME_SUFFIXES or word in affixes.NAME_PREFIXES:
        return costs.LONE_AFFIX
    if len(word) == 2 and word.isalpha():
        return costs.LONE_WORD
    if not is_known:
        return costs.LONE_NEW_LOWER_WORD * word.islower()
    if word.endswith(affixes.TOPIC_ENDINGS):
        return 0.0
    return costs.LONE_LOWER_WORD if word.islower() else costs.LONE_WORD


def _bad_edges(piece: str, word: str, is_known: bool) -> int:
    """How many of the item's two ends fall where no item ends, as at `and` or inside brackets."""
    is_small = word in SMALL_WORDS
    unclosed = word.count("(") - word.count(")")
    is_odd_start = word[0] in NEVER_FIRST or word.isdigit() or (word[0] == "." and not is_known)
    starts_badly = piece[0] != " " and (is_small or unclosed < 0 or is_odd_start)
    ends_badly = piece[-1] != " " and (is_small or unclosed > 0 or word[-1] in NEVER_LAST)
    return starts_badly + ends_badly
