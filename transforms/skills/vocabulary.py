"""What is known about words: names of technologies and languages, jargon and English."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import islice

from profilehouse.transforms.skills.affixes import PARTICLES
from profilehouse.transforms.skills.canonical import SMALL_WORDS, WORD, CanonicalNames, fold
from profilehouse.transforms.skills.word_lists import (
    UserWords,
    english_ranks,
    parse_user_words,
    read_entries,
    read_groups,
    read_table,
)

# Rarer English words would make too many unknown names look like the start of one.
EVERYDAY_WORDS = 15_000


class Vocabulary:
    def __init__(self, technologies: list[str], user: UserWords) -> None:
        shipped = read_table("synonyms")
        self.user = user
        common, rare = read_groups("languages")
        self.english = english_ranks()
        self.common_languages = [*common, *user.languages]
        self.languages = [*rare, *self.common_languages]
        self.file_types = read_entries("file_types")
        self.technologies = [*technologies, *user.skills]
        self.synonyms = {**shipped["synonyms"], **user.synonyms}
        modifiers, topics = read_groups("jargon")
        self.topics = frozenset(topics)
        self.jargon = self.topics.union(modifiers)

        # A rare language such as "Processing" or "Click" is more often meant as a plain word.
        distinct = [name for name in rare if not self.is_english(name)]
        named = [rule.skill for rule in user.rules]
        self._names = CanonicalNames(
            names=[*rare, *technologies, *common, *named, *user.skills, *user.languages],
            languages=[*distinct, *self.common_languages],
            spellings=shipped["spellings"],
            is_english=self.is_english,
        )
        self._names.add_synonyms(shipped["synonyms"])
        self._names.add_synonyms(user.synonyms)
        self._canonical = lru_cache(maxsize=100_000)(self._names.name_of)
        others = [other for name in self.synonyms.values() for other in name]
        known = [*distinct, *self.common_languages, *self.technologies, *self.synonyms, *others]
        self._technologies = frozenset(map(fold, known))

    def canonical(self, skill: str) -> str:
        """The one name for all spellings and clear synonyms of a skill or language."""
        return self._canonical(skill)

    def is_language(self, canonical: str) -> bool:
        return canonical in self._canonical_languages

    def is_english(self, word: str) -> bool:
        word = word.lower()
        return word in self.english or word in self.jargon

    def is_technology(self, word: str) -> bool:
        return fold(word) in self._technologies

    def ends_inside_a_word(self, item: str) -> bool:
        """Whether the last word is no word or name that we know, but only the start of one."""
        words = WORD.findall(item)
        if not words or not item.endswith(words[-1]) or self._is_whole(item, words):
            return False
        last = words[-1].lower()
        # A capitalized word on its own is most often a name that we do not know.
        may_be_name = len(words) == 1 and not item.islower() and len(item) > 3
        return _starts_one_of(last, self._trade_words) or (
            not may_be_name and _starts_one_of(last, self._everyday_words)
        )

    def _is_whole(self, item: str, words: list[str]) -> bool:
        last = words[-1].lower()
        if self.is_technology(item) or self.is_language(self.canonical(item)):
            return True
        if item[: -len(last)].endswith("-") and (words[-1].isupper() or last in PARTICLES):
            return True
        if len(last) == 1:
            follows_a_link = len(words) > 1 and (words[-2] in SMALL_WORDS or item[-2] == "/")
            return last.isdigit() or (follows_a_link and words[-1] in "CR")
        if last in self.jargon or self.is_technology(last) or last in self._name_endings:
            return True
        # The English list holds most short fragments ("con", "dev") as words.
        return len(last) > 2 and (words[-1].isupper() or (len(last) > 3 and last in self.english))

    @cached_property
    def _canonical_languages(self) -> frozenset[str]:
        return frozenset(map(self.canonical, self.languages))

    @cached_property
    def _name_endings(self) -> frozenset[str]:
        return frozenset(name.rpartition(" ")[2] for name in self._technologies)

    @cached_property
    def _trade_words(self) -> list[str]:
        return sorted(self.jargon.union(*map(WORD.findall, self._technologies)))

    @cached_property
    def _everyday_words(self) -> list[str]:
        return sorted(islice(self.english, EVERYDAY_WORDS))


def _starts_one_of(start: str, sorted_words: list[str]) -> bool:
    after = bisect_right(sorted_words, start)
    return after < len(sorted_words) and sorted_words[after].startswith(start)


@lru_cache(maxsize=4)
def load_vocabulary(user_words: str = "") -> Vocabulary:
    """The shipped words plus those in `user_words`, the text of a TOML file (docs/skills.md)."""
    return Vocabulary(read_entries("technologies"), parse_user_words(user_words))
