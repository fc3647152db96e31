"""Turns a commit's title into a clause in the past tense, if that can be shown to be good English.

"Add play button to gui (#4)" gives "added a play button to the GUI". A clause is a verb, its
object and at most two phrases with a preposition. Any other title gives none.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profilehouse.transforms.git.noun_phrases import noun_phrase
from profilehouse.transforms.git.word_classes import Word, english, is_common, word_of

_MOST_WORDS = 12
_ASIDES = re.compile(
    r" \([^()`]*\)(?!`)|,? (?:(?:close|fixe|ref)s? |for |in |from )?(?:#|gh-)\d+\b.*"
)
_REST = re.compile(r"(?:[;.] | [-–—+|/]+ |, (?!(?:and )?\S+(?: \S+)?(?:,| and | or |$))|, part ).*")
_QUOTED = re.compile(r"""(?<![\w`])["'“‘]([^\s"'`”’]+)["'”’](?![\w`])|``([^`]+)``""")
_WORDS = re.compile(r"[^\s,]+(?: [0-9]{1,2}(?:\.[0-9]{1,2})?(?![^\s,]))?|,")  # With its version.
_OPENING = re.compile(
    r"(?P<add>(?=(?:an? )?(?:new|initial|basic|experimental) ))"
    r"|(?P<add_support_for>support(?:s|ed|ing)? (?:for |of )?|add\w* support of )"
    r"|(?P<fix>fix\w* (?:for|up) )|(?P<clean>clean\w* ?up )|(?P<speed>spee?d\w* ?up )"
    r"|(?P<allow>(?:allow\w*|enabl\w+|ma[kd]\w+(?: it)? possible) to )",
    re.IGNORECASE,
)
_QUALITY = re.compile(r"[a-z]{3,}[ai]ble|optional|public|private|faster|lazy|generic|thread-safe")
_NO_THING = re.compile(
    r"(?:(?:an?|the|initial|first|basic|new|experimental|more) )*"
    r"(?:import|version|implementation|support|ability|way|draft)s?"
)
_FILE = re.compile(r"`\S+\.[a-z]{1,4}`")


class Clause(NamedTuple):
    words: str
    worth: float  # How much it tends to tell, up to 1.
    name: str | None  # A word in it that is right only if a path of the repository has it.


def clause_of(title: str) -> Clause | None:
    title = title.rpartition(": ")[2]
    title = _REST.sub("", _ASIDES.sub("", title)).strip(" .,")
    title = _QUOTED.sub(lambda found: f"`{found[1] or found[2]}`", title)
    if (found := _OPENING.match(title)) and found.lastgroup:
        title = title[0].lower() + title[1:]
        title = f"{found.lastgroup.replace('_', ' ')} {title[found.end() :]}"
    first, *rest = _WORDS.findall(title.replace(" & ", " and ")) or [""]
    verb = english().verbs.get(first.lower())
    if not verb or not (words := [*map(word_of, _first_statement(rest))]):
        return None
    if verb.base in _listed("also_nouns") and words[0].tag not in "D1":
        return None
    text = _predicate(verb.base, verb.past, words)
    if not text or text.count(" ") >= _MOST_WORDS or "` `" in text:
        return None
    said = [word for word in words if _says_something(word) and word.text.lower() in text.lower()]
    unknown = [word.text for word in said if word.tag == "U"]
    names = [word.lower() for word in unknown if f"`{word}`" in text or not is_common(word)]
    if not said or names[1:]:
        return None
    is_bare = len(said) == 1 and said[0].tag not in "TXU"
    is_jargon = text.count("`") > 2 or (bool(names) and "`" in text)
    return Clause(text, verb.worth * (0.5 if is_bare or is_jargon else 1), next(iter(names), None))


def _says_something(word: Word) -> bool:
    text = word.text.lower()
    return word.tag in "NMSGTXU" and _listed("vague").isdisjoint((text, text[:-1], text[:-2]))


def _listed(name: str) -> frozenset[str]:
    return english().words[name]


def _first_statement(words: list[str]) -> list[str]:
    """A second verb would be in the wrong tense. Where it may be a noun, nothing is safe."""
    for place, word in enumerate(words[1:-1], 1):
        if word in ("and", ","):
            following = words[place + 1].lower()
            verb = english().verbs.get(following)
            if verb and verb.base in _listed("second_verbs") and words[place + 1 :] != ["support"]:
                return words[: place - (words[place - 1] == ",")]
            if verb or (words[place + 2 :] and english().may_be_verb(following)):
                return []
    return words


def _predicate(verb: str, written: str, words: Sequence[Word]) -> str | None:
    """`verb` is the plain form of `written`."""
    if not words:
        return None
    first = words[0].text.lower()
    if verb == "make":
        thing = _QUALITY.fullmatch(words[-1].text) and words[1:] and noun_phrase(words[:-1])
        return f"{written} {thing} {words[-1].text}" if thing else None
    if verb == "allow" or (verb == "enable" and words[0].tag == "G"):
        action = english().base_of(first) or (words[0].tag == "?" and first)
        told = action in english().infinitives and action and _predicate(action, action, words[1:])
        return f"made it possible to {told}" if told and written != verb else None
    starts = [place for place, word in enumerate(words) if word.tag in "PC"]
    phrases = [words[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True)]
    parts = _parts(verb, phrases) if phrases[0] else []
    if not 0 < len(parts) <= 3 or _is_no_work(verb, parts):
        return None
    return " ".join([written + " up" * (verb in ("clean", "speed")), *parts])


def _is_no_work(verb: str, parts: list[str]) -> bool:
    """Such as: used a flag, added initial support, added a first commit, updated a file."""
    if verb == "create" and parts[1:] and not parts[1].startswith(("for ", "to ")):
        return True  # It is the program that creates a reader from a file.
    says_nothing = _NO_THING.fullmatch(parts[0]) or (verb == "update" and _FILE.fullmatch(parts[0]))
    is_alone = len(parts) == 1 and (verb == "use" or says_nothing)
    return bool(is_alone) or parts[0].endswith((" commit", " sketch"))


def _parts(verb: str, phrases: list[Sequence[Word]]) -> list[str]:
    """The object, and each phrase after it. Nothing, if one cannot be told or left out."""
    links = [*(phrase[0].text.lower() for phrase in phrases[1:]), ""]
    is_fault = verb in ("fix", "prevent", "avoid") and phrases[0][-1].text.lower() in _listed(
        "faults"
    )
    is_new = is_fault or verb in _listed("adding")
    is_general = is_new or verb in ("avoid", "enable", "prevent", "support")
    thing = noun_phrase(phrases[0], is_new=is_new, is_general=is_general, link=links[0])
    # To implement RuboCop is only to take it up, and a link that comes twice is hard to read.
    is_adopted = verb == "implement" and [word.tag for word in phrases[0]] == ["T"]
    parts = [thing] if thing and not is_adopted and links.count("to") < 2 else []
    for before, phrase, link in zip(phrases, phrases[1:], links[1:], strict=False):
        if parts and (more := _complement(verb, before[-1].text.lower(), phrase, link)):
            parts.append(more)
        else:
            return parts if _can_end(verb, before[-1], phrase[0]) else []
    return parts


def _can_end(verb: str, last: Word, link: Word) -> bool:
    """What was added or fixed stays so without its purpose or condition."""
    if verb == "fix" and last.text.removesuffix("s") in _listed("faults"):
        return True
    is_whole = last.tag in "NMS" and last.text != "support" and link.text in ("for", "using", "via")
    return verb in ("add", "fix", "implement", "introduce") and (link.tag == "C" or is_whole)


def _complement(verb: str, before: str, phrase: Sequence[Word], next_link: str) -> str | None:
    link, rest = phrase[0].text.lower(), phrase[1:]
    if phrase[0].tag == "C" or not rest:
        return None
    link = {("add", "into"): "to", ("replace", "by"): "with"}.get((verb, link), link)
    if link == "to" and verb == "rename" and [word.tag for word in rest] != ["X"]:
        return None
    # With no article it may be an idiom, as in: on error, by default.
    if link in _listed("idiomatic") and rest[0].tag not in "D12" and rest[-1].tag in "NU":
        return None
    first, is_purpose = rest[0].text.lower(), before in ("ability", "possibility", "way")
    is_new = link in ("with", "as", "into") and next_link != "of"
    thing = noun_phrase(rest, is_new=is_new, is_general=link in ("for", "during"), link=next_link)
    if link == "to" and (is_purpose or _listed("directed").isdisjoint((verb, before, before[:-1]))):
        thing = None
    base = first if link == "to" else link == "for" and english().base_of(first)
    if base in english().infinitives and base and rest[1:]:
        action = _predicate(base, first, rest[1:]) if (before, link) != ("support", "to") else None
        if thing and rest[0].tag not in "?G" and action != thing:
            return None  # A button to filter the panel, or one added to the filter panel.
        thing = action
    elif (
        link == "to" and english().may_be_verb(first) and (rest[1:] or next_link not in ("", "of"))
    ):
        return None
    return thing and f"{link} {thing}"
