"""What GitHub's Linguist says of a file. Enry, a port of it, gives the answers."""

import tomllib
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import PurePosixPath
from types import ModuleType

from profilehouse.transforms.skills.word_lists import read_entries, read_table

RULES = tomllib.loads(files(__package__).joinpath("files.toml").read_text(encoding="utf-8"))

_BYTES_FOR_A_LANGUAGE = 16_000  # Its guess costs time in proportion.
_ROLES = {"programming": "code", "markup": "code", "prose": "docs"}
_OWN_ROLES = {language: role for role, names in RULES["roles"].items() for language in names}
_LINGUISTS_NAMES = {ours: theirs for theirs, ours in RULES["names"].items()}


@cache
def _enry() -> ModuleType:
    """Loaded on first use, because it starts threads that a forked worker would not have."""
    return import_module("enry" if find_spec("enry") else f"{__package__}.without_enry")


def is_vendored(path: str) -> bool:
    return bool(_enry().is_vendor(path))


def is_test(path: str) -> bool:
    return bool(_enry().is_test(path))


def is_generated(path: str, contents: bytes) -> bool:
    return bool(_enry().is_generated(path, contents))


@lru_cache(maxsize=100_000)
def language_by_name(name: str) -> str | None:
    """None if only the contents can tell."""
    ending = PurePosixPath(name).suffix.lower()
    if usual := RULES["usual_languages"].get(ending):
        return str(usual)
    languages = _enry().get_languages(name, b"")
    # Linguist takes a header with no sign of another language for C.
    return _our_name(languages[0]) if len(languages) == 1 and ending != ".h" else None


def language_by_contents(name: str, contents: bytes) -> str | None:
    """None unless the contents show more than the name does."""
    start = contents[:_BYTES_FOR_A_LANGUAGE]
    if PurePosixPath(name).suffix.lower() in RULES["usual_languages"]:
        language = _our_name(_enry().get_language_by_content(name, start)[0])
    else:
        language = _our_name(_enry().get_language(name, start))
    return language if language != language_by_name(name) else None


def language_called(spelling: str) -> str | None:
    """The language that a `linguist-language` attribute names, if any. A dash may be a space."""
    spaced = spelling.lower().replace("-", " ")
    # Enry looks up Linguist's aliases, such as `bash`, only for an editor's mode line.
    mode_lines = (f"-*- {alias} -*-".encode() for alias in (spelling, spaced))
    names = (_our_name(_enry().get_language_by_emacs_modeline(line)[0]) for line in mode_lines)
    return next(filter(None, names), None) or _spellings().get(spaced)


def role_of(language: str) -> str:
    kinds = map(_enry().get_language_type, (language, _LINGUISTS_NAMES.get(language, language)))
    return _OWN_ROLES.get(language) or next((_ROLES[k] for k in kinds if k in _ROLES), "config")


def _our_name(language: str | None) -> str | None:
    return RULES["names"].get(language, language) or None


@cache
def _spellings() -> dict[str, str]:
    languages = read_entries("languages")
    synonyms = read_table("synonyms")["synonyms"]
    names = {name: name for name in languages}
    names |= {other: name for name in languages for other in synonyms.get(name, [])}
    names |= RULES["names"]
    return {spelling.lower().replace("-", " "): name for spelling, name in names.items()}
