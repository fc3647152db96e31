"""The rules that say what in a commit shows a skill: ours, and those in a user's words file."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.git.changes import ROLES
from profilehouse.schemas.git.messages import KIND

# The sections of a file of rules, and the category that each gives its skills.
SECTIONS = {"libraries": "library", "work": "work", "topics": "topic"}

_GLOB_PARTS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_BRACES = {"{": "(?:", ",": "|", "}": ")"}
_GLOB_PART = re.compile(r"\*\*/|\*\*|.", re.DOTALL)
_CHOICES = re.compile(r"(\{[^{}]*\})")
_MOST_SPELLINGS = 200


class Rule(NamedTuple):
    skill: str
    category: str
    paths: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # In the subject or in a path.
    subjects: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()  # Of a changed file.
    kinds: tuple[str, ...] = ()  # Of the commit.
    implied_by: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # The rule holds only where a manifest names one of these.


_KEYS = Rule._fields[2:]
_ALLOWED = {"roles": ROLES, "kinds": KIND.one_of}


def parse_rules(table: Mapping[str, Any]) -> list[Rule]:
    rules = []
    for section, category in SECTIONS.items():
        skills = table.get(section, {})
        if not isinstance(skills, dict):
            raise ProfilehouseError(f"{section!r} must be a table. {_example(section)}")
        for skill, evidence in skills.items():
            is_several = isinstance(evidence, list) and evidence
            rules += [
                Rule(" ".join(skill.split()), category, **_lists(section, skill, each))
                for each in (evidence if is_several else [evidence])
            ]
    return rules


def _example(section: str) -> str:
    return f'Write [{section}], and under it lines such as "Tides" = {{ words = ["tide"] }}.'


def _lists(section: str, skill: str, evidence: object) -> dict[str, tuple[str, ...]]:
    if not skill.strip() or not isinstance(evidence, dict) or not evidence:
        raise ProfilehouseError(f"{skill!r} needs a name and evidence. {_example(section)}")
    lists = {}
    for key, value in evidence.items():
        if key not in _KEYS:
            raise ProfilehouseError(
                f"{skill!r} has the unknown key {key!r}. The keys are {', '.join(_KEYS)}. "
                "Put a name with a dot in quotes."
            )
        items = re.split(r",(?![^{]*\})", value) if isinstance(value, str) else value
        if not isinstance(items, list) or not all(map(_is_text, items)):
            raise ProfilehouseError(
                f'the {key} of {skill!r} must be a list of text, none of it empty: ["one", "two"].'
            )
        lists[key] = tuple(item.strip() for item in items)
        if key in _ALLOWED and not set(lists[key]) <= set(_ALLOWED[key]):
            raise ProfilehouseError(
                f"the {key} of {skill!r} can only be {', '.join(_ALLOWED[key])}."
            )
    return lists


def _is_text(item: object) -> bool:
    return isinstance(item, str) and any(map(str.isalnum, item))


@cache
def path_pattern(glob: str) -> str:
    """A regular expression for lower-case paths. As in .gitignore, a folder stands for its files.

    It may start at any folder, unless it starts with a slash.
    """
    glob = re.sub(r"^\./", "/", glob.lower().replace("\\", "/"))
    pieces = _CHOICES.split(glob.strip("/"))
    pattern = "".join(
        (_GLOB_PARTS | _BRACES if index % 2 else _GLOB_PARTS).get(part) or literal_pattern(part)
        for index, piece in enumerate(pieces)
        for part in _GLOB_PART.findall(piece)
    )
    start = "^" if glob.startswith("/") else "(?:^|/)"
    return start + pattern + ("/" if glob.endswith("/") else "(?:/|$)")


@cache
def needed_texts(glob: str) -> set[str]:
    """Every lower-case path that fits the glob has one of these in it."""
    pieces = _CHOICES.split(glob.lower().lstrip("."))
    choices = (
        piece.strip("{}").split(",") if _CHOICES.match(piece) else [piece] for piece in pieces
    )
    spellings = map("".join, islice(product(*choices), _MOST_SPELLINGS + 1))
    texts = [max(re.split(r"[*?/\\]", spelling), key=len) for spelling in spellings]
    return set(texts) if len(texts) <= _MOST_SPELLINGS else {""}


def literal_pattern(text: str) -> str:
    """Escaped so that both polars and DuckDB read it, which `re.escape` does not promise."""
    return "".join(sign if sign.isalnum() else f"\\x{{{ord(sign):x}}}" for sign in text)
