"""Which part of speech a word of a title is, where that can be shown."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from profilehouse.transforms.skills.vocabulary import load_vocabulary

_WORTH = {"telling": 1.0, "plain": 0.7, "weak": 0.3}
# Where a word is in two lists, the later wins.
_TAGS = {
    "adjectives": "A",
    "countable": "N",
    "mass": "M",
    "plurals": "S",
    "refused": "?",
    "personal": "?",
    "prepositions": "P",
    "conjunctions": "C",
    "any_determiners": "D",
    "singular_determiners": "1",
    "plural_determiners": "2",
}
_CODE = re.compile(
    r"`[\w.:<>()$!?@#-]{2,40}`|--[a-z][a-z-]+"
    r"|(?=.*(?:[^\W_]_|_[^\W_]|::|\(\)|[a-z][A-Z]|[a-zA-Z]\w[.#][a-zA-Z]{2}))"
    r"[A-Za-z_][\w:.#]{1,40}(?<![.:#])(?:\(\))?"
)
_ACRONYM = re.compile(r"[A-Z]{2,5}[0-9]{0,3}s?|(?:[fsu]|bf|fp|u?int|float)(?:4|8|16|32|64)")
_HASH_OR_TICKET = re.compile(r"[0-9a-f]{7}|[0-9]{4}|#[0-9]")
_ADJECTIVE = re.compile(r"[a-z]{3,}(?:[ai]ble|less|ous|ful|-based|-specific)|non-[a-z]{4,}")
_DOER = re.compile(r"(?!narrow|clear|smooth|light)([a-z]{5,})[eo]rs?")
_NAME = re.compile(r"[a-z][a-z0-9]{2,}(?:-[a-z0-9]+)*")
_RARE = 10**6
_RAREST_NOUN, _RAREST_ALONE = 20_000, 5000  # By rank. A rarer word may be a name or a slip.


class Verb(NamedTuple):
    base: str
    past: str
    worth: float  # How much it tends to tell, up to 1.


class Word(NamedTuple):
    """Its tag is one letter, so that a phrase can be matched as a pattern.

    N countable noun, M mass noun, S plural, G gerund, A adjective, E participle,
    T proper name, X name in the code, U perhaps such a name, P preposition, C conjunction, & and,
    D determiner, 1 determiner of one, 2 determiner of several, ? anything else.
    """

    tag: str
    text: str


class English:
    def __init__(self) -> None:
        listed = tomllib.loads((files(__package__) / "english.toml").read_text("utf-8"))
        self.words = {name: frozenset(words.split()) for name, words in listed["words"].items()}
        self.abbreviations: dict[str, str] = listed["abbreviations"]
        self.names = {name.lower(): name for name in self.words["names"]}
        self.tags = {_plural(word): "S" for word in self.words["countable"]}
        self.tags |= {word: tag for name, tag in _TAGS.items() for word in self.words[name]}
        self.tags |= {"and": "&", "or": "&", ",": "&"}
        self.verbs: dict[str, Verb] = {}
        for kind, verbs in listed["verbs"].items():
            for base, _, past in (verb.partition("/") for verb in verbs.split()):
                stem = re.sub("(?<=[^aeo])y$", "i", base).removesuffix("e")
                past = past or f"{stem}ed"
                going = re.sub("ed$", "ing", past) if past.endswith("ed") else f"{stem}ing"
                forms = (base, past, f"{base}s", f"{stem}es", going, f"{base}ing")
                self.verbs |= dict.fromkeys(forms, Verb(base, past, _WORTH[kind]))
        self.openers = self.verbs.keys() | self.words["other_openers"]
        self.infinitives = self.words["other_verbs"] | {verb.base for verb in self.verbs.values()}

    def base_of(self, gerund: str) -> str | None:
        stem = gerund.removesuffix("ing")
        bases = (stem, f"{stem}e", stem[:-1]) if stem != gerund else ()
        return next((base for base in bases if base in self.infinitives), None)

    def is_rare(self, word: str) -> bool:
        known = load_vocabulary()
        is_ours = word in self.tags or word in known.jargon
        return not is_ours and known.english.get(word, 0) > _RAREST_ALONE

    def may_be_verb(self, word: str) -> bool:
        return any(form in load_vocabulary().english for form in _verb_forms(word))


@cache
def english() -> English:
    return English()


@lru_cache(maxsize=100_000)
def word_of(written: str) -> Word:
    """Abbreviations are written out, and names get their usual spelling."""
    lower, shorts = written.lower(), english().abbreviations
    if " " in written:
        first, version = written.split()
        tag, text = word_of(first)
        return Word("T", f"{text} {version}") if tag == "T" else Word("?", written)
    if _HASH_OR_TICKET.search(written) or not written.isascii():
        return Word("?", written)
    if name := english().names.get(lower):
        return Word("T", name)
    is_plain = written == lower or written.istitle()
    if is_plain and lower in english().tags:
        return Word(english().tags[lower], written)
    full = shorts.get(lower) or (lower[-1] == "s" and _plural(shorts.get(lower[:-1], "")))
    if is_plain and full:
        return Word(word_of(full.split()[-1]).tag, full)
    if name := _technology(written):
        return Word("T", name)
    if _CODE.fullmatch(written):
        return Word("X", written.strip("`"))
    if _ACRONYM.fullmatch(written) and lower not in load_vocabulary().english:
        return Word("T", written)
    return Word(_tag(lower) if is_plain else "?", written)


def is_english(word: str) -> bool:
    known = load_vocabulary()
    return all(part in english().tags or known.is_english(part) for part in word.lower().split("-"))


def is_common(word: str) -> bool:
    """The English list also holds names, such as travis, but no other forms of them."""
    known = load_vocabulary()
    return all(
        part in english().tags
        or part in known.jargon
        or (part in known.english and any(form in known.english for form in _other_forms(part)))
        for part in word.lower().split("-")
    )


def _other_forms(word: str) -> tuple[str, ...]:
    return _plural(word), f"{word[:-1]}ves", f"{word[:-1]}ier", *_verb_forms(word)


def _technology(written: str) -> str | None:
    """Spring and Sanity need their capitals to be names. A synonym may not be what was meant."""
    known, lower = load_vocabulary(), written.lower()
    if (len(lower) < 2 and written not in "CR") or not known.is_technology(lower):
        return None
    name = known.canonical(lower)
    is_word = lower in known.english and (name.istitle() or (len(name) > 4 and name.isupper()))
    return name if name.lower() == lower and (written == name or not is_word) else None


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun and noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _verb_forms(word: str) -> tuple[str, ...]:
    stem = word.removesuffix("e")
    return f"{stem}ed", f"{stem}ing", f"{word}{word[-1]}ed", f"{word[:-1]}ied"


def _tag(word: str) -> str:
    if tag := english().tags.get(word):
        return tag
    known = load_vocabulary()
    if _ADJECTIVE.fullmatch(word) and re.sub("^non-|-.*", "", word) in known.english:
        return "A"
    if not _NAME.fullmatch(word) or word.endswith("ly") or word in english().infinitives:
        return "?"
    if (found := _DOER.fullmatch(word)) and f"{found[1]}ing" in known.english:
        return "S" if word.endswith("s") else "N"
    if word not in known.english or len(word) < 4:
        return "S" if word[-1] == "s" and word[:-1] in known.jargon else "U"
    return _by_forms(word, known.english)


def _by_forms(word: str, ranks: dict[str, int]) -> str:
    """A word that we do not list is told by which of its forms English has, and how often."""
    if word.endswith(("ing", "ed")):
        return "G" if word.endswith("ing") else "E"
    for one in (word[:-1], word[:-2], f"{word[:-3]}y"):
        if one in ranks and _plural(one) == word:
            is_rarely_verb = all(ranks[word] < ranks.get(form, _RARE) for form in _verb_forms(one))
            tags = {"N": "S", "M": "S", "U": "S" if is_rarely_verb else "U"}
            return tags.get(_tag(one), "?")
    adverbs = [form for form in (f"{word}ly", f"{word}ally", f"{word[:-1]}ily") if form in ranks]
    others = min(ranks.get(form, _RARE) for form in (*_verb_forms(word), *adverbs))
    has_plural = ranks.get(_plural(word), _RARE) < min(others / 1.5, 6 * ranks[word] + 5000)
    if has_plural and ranks[word] < _RAREST_NOUN:
        return "N"
    if adverbs or (word.endswith("y") and english().may_be_verb(word[:-1])):
        return "A"
    return "M" if word.endswith(("ation", "ity", "ness", "ency")) else "U"
