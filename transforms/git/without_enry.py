"""Stands in for Enry on Linux with an ARM processor, for which it has no build.

It knows the common languages by their endings. The patterns in files.toml do the rest.
"""

from profilehouse.transforms.git.linguist import RULES

_TYPES = {language: kind for kind, names in RULES["without_enry"].items() for language in names}
_LANGUAGES = {
    ending: language
    for names in RULES["without_enry"].values()
    for language, endings in names.items()
    for ending in endings.split()
}


def get_language(name: str, contents: bytes) -> str:
    name = name.lower()
    return str(_LANGUAGES.get(name) or _LANGUAGES.get(name[name.rfind(".") :], ""))


def get_languages(name: str, contents: bytes) -> list[str]:
    return [get_language(name, contents)]


def get_language_by_content(name: str, contents: bytes) -> tuple[str, bool]:
    return "", False


def get_language_by_emacs_modeline(contents: bytes) -> tuple[str, bool]:
    """Most of Linguist's aliases are a language's name, or one of its endings."""
    alias = contents.decode().strip("-* ").lower()
    names = {name.lower(): name for name in _TYPES}
    return names.get(alias) or get_language(f".{alias}", b""), False


def get_language_type(language: str) -> str:
    return str(_TYPES.get(language, "unknown"))


def is_vendor(path: str, contents: bytes = b"") -> bool:
    return False


is_test = is_generated = is_vendor
