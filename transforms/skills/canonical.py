"""Give every spelling of a skill one name to count it under."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from profilehouse.errors import ProfilehouseError

SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
NEVER_FOLDED = frozenset({"c", "c++", "c#"})
# "Python programming" says no more than "Python".
LANGUAGE_USES = frozenset({"development", "programming", "scripting", "language"})
CAPITAL_ENDINGS = ("db", "js", "ml", "mq", "ql")
WORD = re.compile(r"[^\s/(),-]+")
VOWEL = re.compile("[aeiouy]")

Synonyms = Mapping[str, list[str]]


def fold(text: str) -> str:
    """What all spellings share that differ only in case or spacing."""
    # Upper case comes first because the dotless i has no case folding of its own.
    return " ".join(unicodedata.normalize("NFC", text.upper().casefold()).split())


class CanonicalNames:
    def __init__(
        self,
        names: Iterable[str],
        languages: Iterable[str],
        spellings: Synonyms,
        is_english: Callable[[str], bool],
    ) -> None:
        self._shown = {fold(name): name for name in names}
        self._languages = {fold(language) for language in languages}
        self._is_english = is_english
        self._spellings = {other: word for word, others in spellings.items() for other in others}
        self._respelled = re.compile(rf"\b(?:{'|'.join(map(re.escape, self._spellings))})\b")
        self._means: dict[str, str] = {}

    def add_synonyms(self, synonyms: Synonyms) -> None:
        """Add a table of synonyms, which overrules the tables added before it."""
        means: dict[str, str] = {}
        for name, others in synonyms.items():
            key = self._key(name)
            self._shown[key] = name
            self._means.pop(key, None)
            for other in others:
                if means.setdefault(self._key(other), key) != key:
                    raise ProfilehouseError(f"{other!r} is a synonym of two names. Keep one.")
        self._means.update((other, key) for other, key in means.items() if other != key)
        for key in self._means:
            self._meaning(key)
        if len({self._meaning(key) for key in NEVER_FOLDED}) < len(NEVER_FOLDED):
            raise ProfilehouseError("C, C++ and C# are different languages. Remove that synonym.")

    def name_of(self, skill: str) -> str:
        key = self._meaning(self._key(skill))
        subject, _, use = key.rpartition(" ")
        if use in LANGUAGE_USES and key not in self._shown:
            subject = subject.removesuffix(" programming")
            if self._is_programming_language(subject):
                key = self._meaning(subject)
        return self._shown.get(key) or WORD.sub(self._cased, key)

    def _is_programming_language(self, key: str) -> bool:
        return key in self._languages or self._meaning(key) in self._languages

    def _key(self, skill: str) -> str:
        return self._respelled.sub(lambda found: self._spellings[found[0]], fold(skill))

    def _meaning(self, key: str) -> str:
        seen = {key}
        while key in self._means:
            key = self._means[key]
            if key in seen:
                raise ProfilehouseError(
                    f"the synonyms of {self._shown[key]!r} lead back to it. Remove one of them."
                )
            seen.add(key)
        return key

    def _cased(self, found: re.Match[str]) -> str:
        word = found[0]
        if word in SMALL_WORDS and found.start() and found.string[found.start() - 1] in " -":
            return word
        if shown := self._shown.get(word):
            return shown
        if self._is_english(word):
            return word.capitalize()
        if word.endswith("s") and self._shown.get(word[:-1], "").isupper():
            return self._shown[word[:-1]] + "s"
        if len(word) > 4 and word.endswith(CAPITAL_ENDINGS) and word.isalpha():
            return word[:-2].capitalize() + word[-2:].upper()
        is_acronym = len(word) <= 3 or not VOWEL.search(word)
        return word.upper() if is_acronym and word.isascii() else word.capitalize()
