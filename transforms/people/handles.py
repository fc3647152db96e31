"""Handles: the short names that people choose for a login, a mailbox or git's user.name."""

from collections.abc import Iterator
from functools import lru_cache

from profilehouse.transforms.people.hashes import word_key
from profilehouse.transforms.people.identity import Identity, key_of, short_forms, whole_forms
from profilehouse.transforms.people.names import Name
from profilehouse.transforms.people.words import GIVEN_NAMES, ROLES

_SITES = ("github.com", "gitlab.com", "bitbucket", "sourceforge")  # People keep a mailbox for each.
ROLE_KEYS = frozenset(map(word_key, (*ROLES, *_SITES)))
COMMON_KEYS = ROLE_KEYS | frozenset(map(word_key, GIVEN_NAMES))

_NO_DIGITS = str.maketrans("", "", "0123456789")
_SHORTEST = 4
_LONGEST_GIVEN_NAME = 5  # A longer word is taken for a given name only if something shows it.


def of_address(each: Identity) -> Iterator[str]:
    if each.handle_key and (each.handle_length or 0) >= _SHORTEST:
        yield each.handle_key


@lru_cache(maxsize=200_000)
def of_name(name: Name) -> tuple[str, ...]:
    # Many Chinese names have one romanization, so it is no handle.
    if len(name.letters) < _SHORTEST or not name.ends.isascii():
        return ()
    return tuple(map(key_of, whole_forms(name) or [name.letters]))


def of_fork(each: Identity) -> Iterator[str]:
    if each.fork_owner:
        yield key_of(each.fork_owner)


def given_name(each: Identity) -> str | None:
    """The hash of the word that it shows to be a given name, as `Orla` and `Orla Vint` do."""
    is_capitalized = each.text.istitle() and each.text.replace(" ", "").isalpha()
    if each.name.words and (each.name.is_formal or is_capitalized):
        return key_of(each.name.words[0])
    return None


def is_unlike_a_name(handle: str, each: Identity) -> bool:
    """It is too long for a given name, or has digits or several words."""
    if handle == each.handle_key:
        is_long = (each.handle_length or 0) > _LONGEST_GIVEN_NAME
        return is_long or handle != each.handle_letters_key
    letters = each.name.letters
    return len(each.name.words) > 1 or not letters.isalpha() or len(letters) > _LONGEST_GIVEN_NAME


def likely(each: Identity) -> list[str]:
    """Its handles without their digits, and those that its name suggests."""
    return [*_without_digits(each), *_suggested_by(each.name)]


@lru_cache(maxsize=200_000)
def _suggested_by(name: Name) -> tuple[str, ...]:
    family = [word for word in name.words[-1:] if len(word) > _SHORTEST]
    forms = (*short_forms(name), name.letters, *family) if name.is_formal else ()
    return tuple(key_of(form) for form in forms if len(form) >= _SHORTEST)


def are_alike(one: Identity, other: Identity) -> bool:
    """One has a handle that the other is likely to choose."""
    return any(
        set(_without_digits(each)) & set(likely(rest))
        for each, rest in ((one, other), (other, one))
    )


def _without_digits(each: Identity) -> list[str]:
    letters = each.name.letters.translate(_NO_DIGITS)
    keys = [key_of(letters)] if len(letters) >= _SHORTEST else []
    if each.handle_letters_key and any(of_address(each)):
        keys.append(each.handle_letters_key)
    return [key for key in keys if key not in COMMON_KEYS]
