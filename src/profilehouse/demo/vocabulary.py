"""The words from which the invented world is made."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Field:
    """A field of software. In each list the commonest come first."""

    suffixes: Words
    languages: Words
    products: Words
    practices: Words
    topics: Words


def pick(rng: Random, options: Sequence[T]) -> T:
    """Like `Random.choice`, at a third of the cost."""
    return options[int(rng.random() * len(options))]


def pick_skewed(rng: Random, options: Sequence[T]) -> T:
    """Zipf's law: the nth option is picked about 1/n as often as the first."""
    return options[int((len(options) + 1) ** rng.random()) - 1]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("profilehouse.demo").joinpath(name).read_text(encoding="utf-8"))


def _split(words: str) -> Words:
    return tuple(word.strip() for word in words.split(","))


_names, _fields, _prose = _read("names.toml"), _read("fields.toml"), _read("prose.toml")

CULTURES = tuple((_split(each["given"]), _split(each["family"])) for each in _names["cultures"])
BOTS = _split(_names["bots"])
ORGANIZATION_STARTS = _split(_names["organization_starts"])
ORGANIZATION_ENDS = _split(_names["organization_ends"])
PROJECTS = _split(_names["projects"])

FIELDS = tuple(
    Field(**{key: _split(words) for key, words in field.items()}) for field in _fields["fields"]
)
SIDE_LANGUAGES = _split(_fields["side_languages"])
ACTIVITIES = _split(_fields["activities"])
COMMON_PRACTICES = _split(_fields["practices"])
COMMON_PRODUCTS = _split(_fields["products"])

SENTENCES: dict[str, list[str]] = _prose["sentences"]
WORDS = {slot: _split(words) for slot, words in _prose["words"].items()}
