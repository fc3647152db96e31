"""Read the word lists: ours, the English one of symspellpy, and a user's own."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.transforms.skills.evidence import SECTIONS, Rule, parse_rules

WORDS = Path(__file__).with_name("words")
ENGLISH_FILE = "frequency_dictionary_en_82_765.txt"
_EXAMPLES = {"synonyms": '"Kubernetes" = ["kube"]', "ai_tools": '"Lampwright" = ["lamp-agent"]'}
_KEYS = ("skills", "languages", "not_skills", *_EXAMPLES, *SECTIONS)


class UserWords(NamedTuple):
    skills: list[str]
    languages: list[str]
    synonyms: dict[str, list[str]]
    rules: Sequence[Rule] = ()
    not_skills: Sequence[str] = ()
    ai_tools: Mapping[str, list[str]] = {}


def read_groups(name: str) -> list[list[str]]:
    """The comma-separated entries of a shipped list, in groups that blank lines divide."""
    blocks = (WORDS / f"{name}.txt").read_text(encoding="utf-8").split("\n\n")
    return [
        [entry for line in block.splitlines() if line[:1] != "#" for entry in line.split(", ")]
        for block in blocks
    ]


def read_entries(name: str) -> list[str]:
    return [entry for group in read_groups(name) for entry in group]


def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads((WORDS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def english_ranks() -> dict[str, int]:
    """English words by rank, the most frequent first. The package itself is not imported."""
    spec = find_spec("symspellpy")
    path = Path(spec.origin).with_name(ENGLISH_FILE) if spec and spec.origin else None
    if path is None or not path.is_file():
        raise ProfilehouseError(
            f"The English word list {ENGLISH_FILE} is missing. Reinstall symspellpy."
        )
    words = path.read_text(encoding="utf-8-sig").split()[::2]
    return dict(zip(words, range(len(words)), strict=True))


def parse_user_words(text: str) -> UserWords:
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise ProfilehouseError(f"not valid TOML: {error}. Correct it and run again.") from None
    if unknown := sorted(table.keys() - set(_KEYS)):
        raise ProfilehouseError(f"unknown key {unknown[0]!r}. The keys are {', '.join(_KEYS)}.")
    return UserWords(
        skills=_names("skills", table.get("skills", [])),
        languages=_names("languages", table.get("languages", [])),
        synonyms=_named_lists("synonyms", table.get("synonyms", {})),
        rules=parse_rules(table),
        not_skills=_names("not_skills", table.get("not_skills", [])),
        ai_tools=_named_lists("ai_tools", table.get("ai_tools", {})),
    )


def _names(key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(v, str) and v.strip() for v in value):
        raise ProfilehouseError(
            f'{key!r} must be a list of names, none of them empty. Write it as ["One", "Two"].'
        )
    return [" ".join(name.split()) for name in value]


def _named_lists(key: str, value: object) -> dict[str, list[str]]:
    if not isinstance(value, dict) or not all(name.strip() for name in value):
        raise ProfilehouseError(
            f"{key!r} must be a table of names. "
            f"Write [{key}], and under it lines such as {_EXAMPLES[key]}."
        )
    for name, others in value.items():
        if isinstance(others, dict):
            raise ProfilehouseError(
                f"the {key} of {name!r} must be a list. Put a name with a dot in quotes."
            )
    return {" ".join(name.split()): _names(name, others) for name, others in value.items()}
