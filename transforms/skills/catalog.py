"""The skills that a commit can show: those with rules, and the names that the word lists know."""

from collections.abc import Iterable
from functools import cache, lru_cache

from profilehouse.transforms.skills.canonical import fold
from profilehouse.transforms.skills.evidence import SECTIONS, Rule, parse_rules
from profilehouse.transforms.skills.vocabulary import EVERYDAY_WORDS, load_vocabulary
from profilehouse.transforms.skills.word_lists import read_entries, read_table

SHORTEST_NAME = 3


class Catalog:
    def __init__(self, user_words: str) -> None:
        self.vocabulary = vocabulary = load_vocabulary(user_words)
        self.rules = [*_shipped_rules(), *vocabulary.user.rules]
        self._users = set(map(fold, vocabulary.user.skills))
        self._no_skills = set(read_entries("no_skills")) - self._users
        self.fillers = frozenset(read_entries("fillers"))
        self.categories = {vocabulary.canonical(rule.skill): rule.category for rule in self.rules}
        self.unwanted = set(map(vocabulary.canonical, vocabulary.user.not_skills))

    def rules_for(self, dependencies: Iterable[str]) -> list[Rule]:
        """The rules that hold in a project with these dependencies."""
        named = set(map(str.lower, dependencies))
        return [
            rule
            for rule in self.rules
            if not rule.needs or not named.isdisjoint(map(str.lower, rule.needs))
        ]

    def may_be_skill(self, name: str) -> bool:
        """Languages come from the files themselves, never from a word."""
        name = fold(name).replace("_", "-")
        return (
            len(name) >= SHORTEST_NAME
            and self._no_skills.isdisjoint({name, name.removesuffix("s"), name.removesuffix("es")})
            and not self.vocabulary.is_language(self.vocabulary.canonical(name))
        )

    def is_technology(self, name: str) -> bool:
        return self.vocabulary.is_technology(name) and self.may_be_skill(name)

    def is_plain_word(self, name: str) -> bool:
        """Spring and Arrow are more often plain words than names, unless the user lists them."""
        return self.vocabulary.is_english(name) and fold(name) not in self._users

    def is_everyday_word(self, name: str) -> bool:
        rank = self.vocabulary.english.get(name, EVERYDAY_WORDS)
        return rank < EVERYDAY_WORDS and name not in self.vocabulary.topics


@cache
def _shipped_rules() -> list[Rule]:
    return [rule for section in SECTIONS for rule in parse_rules(read_table(section))]


@lru_cache(maxsize=4)
def load_catalog(user_words: str = "") -> Catalog:
    return Catalog(user_words)
