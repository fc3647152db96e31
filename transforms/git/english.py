"""Turns a commit's title into a clause in the past tense, or into nothing if that is unsafe.

"Add play button to gui (#4)" gives "added a play button to the gui".
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

MOST_WORDS = 12
_WORTH = {"telling": 1.0, "plain": 0.7, "weak": 0.3}
_BY_LENGTH = {1: 0.4, 2: 0.7}  # A word or two say little, unless they name code.
_ADDING = {"added", "introduced", "created", "implemented", "wrote", "provided"}
_WITHOUT_OBJECT = {
    "for": ("fixed", "supported"),
    "from": ("migrated", "moved", "switched"),
    "to": ("allowed", "enabled", "migrated", "moved", "switched", "updated", "upgraded"),
}
_AGENT_NOUN = re.compile(r"[a-z]{3,}(?:ator|[cu]tor|ssor|[iy][sz]er|[cdkl]her|ifier|[bdp]ler)")
_FAULTS = re.compile(r"bug|crash|deadlock|error|hang|issue|leak|.+flow|panic|problem|race|typo")
# An aside, or what follows the first statement.
_ASIDES = re.compile(r" \([^()]*\)|,? (?:(?:close|fixe|ref)s? |for |in |from )?(?:#|gh-)\d+\b.*")
_REST = re.compile(r"(?:[;.] | [-–—+|/]+ |, (?!(?:and )?\S+(?: \S+)?(?:,| and | or |$))|, part ).*")
_EMPTY = re.compile(
    r"(?:an? |the |some )?(?:(?:initial|first) (?:commit|import|version)\b.*"
    r"|(?:bug|issue|problem|error|test|change|file|code|comment|fix|fixe|thing|it|this)s?)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""(?<![\w`])["'“‘]([^\s"'`”’]+)["'”’](?![\w`])|``([^`]+)``""")
_CODE = re.compile(r"`[^`]+`")
_IDENTIFIER = re.compile(r"^((?=.*(?:_|::|\(\)))[\w:.]+(?:\(\))?)(,?)$")
_PATH = re.compile(r"\w/[\w.-]+/|\w/(?:\s|`|$)|\w/[\w-]+\.[a-z]+\b|\b(?:src|lib|pkg|docs|tests?)/")
_HASH = re.compile(r"\b(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{7,40}\b|\b[0-9]{7,40}\b|#\d|\w@\w")
_NO_PROSE = re.compile(r"""["“”`!?…\[\]{}<>=|*@#\\]|:(?: |$)|\B'|\.\.|[^\x00-\u024f’]""")
_NEW_THING = re.compile(r"(?:an? )?(?:new|initial|basic|experimental) ", re.IGNORECASE)
_REPHRASED = (
    (re.compile(r"^supported (?:for |of )?|^added support of "), "added support for "),
    (re.compile(r" an (?=[b-df-gj-np-tv-z][aeiou][a-z]+ )"), " a "),
    (re.compile(r" a (?=(?!on[ce]|eu)[aeio][a-z]{2,} )"), " an "),
    (re.compile(r"^fixed (?:for|of|to|up) "), "fixed "),
    (re.compile(r"^(?:(?:allowed|enabled) to|made possible to) "), "made it possible to "),
)


class Clause(NamedTuple):
    words: str
    worth: float  # How much its verb tends to tell, up to 1.


class English:
    def __init__(self) -> None:
        listed = tomllib.loads((files(__package__) / "english.toml").read_text("utf-8"))
        self.words = {name: frozenset(words.split()) for name, words in listed["words"].items()}
        self.verbs: dict[str, Clause] = {}
        for kind, verbs in listed["verbs"].items():
            for base, _, past in (verb.partition("/") for verb in verbs.split()):
                stem = re.sub("(?<=[^aeo])y$", "i", base).removesuffix("e")
                past = past or f"{stem}ed"
                going = re.sub("ed$", "ing", past) if past.endswith("ed") else f"{stem}ing"
                forms = (base, past, f"{base}s", f"{stem}es", going, f"{base}ing")
                self.verbs |= dict.fromkeys(forms, Clause(past, _WORTH[kind]))
        seconds = {self.verbs[verb].words for verb in self.words["second_verbs"]}
        self.second_verbs = {form for form, verb in self.verbs.items() if verb.words in seconds}


@cache
def english() -> English:
    return English()


def clause_of(title: str) -> Clause | None:
    title = _REST.sub("", _ASIDES.sub("", title.rpartition(": ")[2])).strip(" .,")
    title = _QUOTED.sub(lambda found: f"`{found[1] or found[2]}`", title)
    if _NEW_THING.match(title):
        title = f"add {title[0].lower()}{title[1:]}"
    first, *rest = re.findall(r"(?:`[^`]*`|\S)+", title) or [""]
    if not (verb := english().verbs.get(first.lower())):
        return None
    rest = _first_statement(rest)
    if not _is_plain(rest) or not _may_follow(verb.words, rest[0].lower()):
        return None
    words = [_IDENTIFIER.sub(r"`\1`\2", word) for word in _uncapitalized(rest)]
    clause = " ".join([verb.words, *_with_articles(verb.words, words)])
    for pattern, wording in _REPHRASED:
        clause = pattern.sub(wording, clause)
    return Clause(clause, verb.worth * _BY_LENGTH.get(len(rest) + ("`" in clause), 1))


def _first_statement(words: list[str]) -> list[str]:
    """A second verb would be in the wrong tense. Where it may be a noun, nothing is safe."""
    for place, word in enumerate(words[1:], 1):
        before = words[place - 1]
        is_verb = word.lower() in english().verbs and (words[place + 1 :] or word[-1] != "s")
        if is_verb and (before in ("and", "&") or before[-1] == ","):
            if word.lower() not in english().second_verbs:
                return []
            return [*words[: place - 1], *([before[:-1]] if before[-1] == "," else [])]
    return words


def _is_plain(words: list[str]) -> bool:
    known, text = english().words, " ".join(words)
    prose = _CODE.sub("code", text)
    return (
        0 < len(words) < MOST_WORDS
        and not _EMPTY.fullmatch(text)
        and not (_NO_PROSE.search(prose) or _PATH.search(text) or _HASH.search(text))
        and prose.count("(") == prose.count(")")
        and known["personal"].isdisjoint(prose.lower().replace(",", "").split())
        and (words[0].lower() not in english().second_verbs or words[0].lower() == "support")
        and words[-1].lower().rstrip(",") not in known["links"] | known["determiners"]
    )


def _may_follow(verb: str, word: str) -> bool:
    """In "Fix in the parser" and "Update of the guide", the first word is a noun."""
    return word not in english().words["links"] or verb in _WITHOUT_OBJECT.get(word, ())


def _uncapitalized(words: list[str]) -> list[str]:
    """Some write titles like headlines."""
    is_headline = len(words) > 2 and all(word[0].isupper() for word in words if len(word) > 3)
    known = english().words
    return [
        word.lower()
        if word.istitle()
        and (
            word.lower() in known["links"] | known["determiners"]
            or word == "Support"
            or (is_headline and word.lower() in known["countable"])
        )
        else word
        for word in words
    ]


def _with_articles(verb: str, words: list[str]) -> list[str]:
    links = english().words["links"]
    ends = [place for place, word in enumerate(words) if word in links]
    done: list[str] = []
    for start, end in zip([0, *(end + 1 for end in ends)], [*ends, len(words)], strict=True):
        phrase = words[start:end]
        # "made the queue return field" would be worse than no article.
        has_verb = not start and (verb == "stopped" or (verb in ("made", "let") and phrase[2:]))
        if not has_verb and _lacks_article(words[start - 1] if start else None, phrase):
            is_new = verb in _ADDING or (verb == "fixed" and _FAULTS.fullmatch(phrase[-1]))
            done.append(_article(phrase[0]) if is_new and not start else "the")
        done += words[start : end + 1]
    return done


def _lacks_article(link: str | None, phrase: list[str]) -> bool:
    known = english().words
    if not 0 < len(phrase) <= 5:
        return False
    if not (phrase[-1].lower() in known["countable"] or _AGENT_NOUN.fullmatch(phrase[-1])):
        return False
    first = phrase[0].lower()
    # "to cache", "to render menu" and "for hiding panel" have verbs in them.
    after_to = link == "to" and phrase[0].isalpha() and phrase[0].islower()
    may_be_verb = (link and first.endswith("ing")) or (after_to and len(phrase) > 1)
    return (
        (link is None or link in known["prepositions"])
        and not may_be_verb
        and known["determiners"].isdisjoint(word.lower() for word in phrase)
        and not any(word.endswith((",", "'s", "’s")) for word in phrase)
        and first not in ("up", "out", "back", "off", "down", "only", "it", "sure", "not")
    )


def _article(word: str) -> str:
    """How an abbreviation sounds cannot be told, and `the` is right before any."""
    if not re.fullmatch(r"(?!u|eu|hon|hour|one|ability)(?:[aeio]|[a-z]{1,3}[aeiouy])[a-z-]+", word):
        return "the"
    return "an" if word[0] in "aeio" else "a"
