"""Weighs the signs that an account is a program's, where its name does not settle it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from profilehouse.transforms.people.bots import is_personal
from profilehouse.transforms.people.hashes import word_key
from profilehouse.transforms.people.identity import Identity
from profilehouse.transforms.people.names import Name, parse_name
from profilehouse.transforms.people.words import (
    GIVEN_NAMES,
    MACHINE_MAILBOXES,
    MACHINES,
    NOT_BOTS,
    TEAMS,
)

_MAILBOXES = frozenset(map(word_key, MACHINES | MACHINE_MAILBOXES))
_ENDINGS = ("bot", *(word for word in MACHINES if len(word) > 6))
_TEAM = word_key("team")
_HABITS = ("repeats", "clockwork", "says_so")
_MANY_COMMITS = 10  # With fewer, habits can be chance, and a hint is not worth a user's time.
_TIRELESS = 100  # Commits, with which one sign is worth a look even under a full name.
_OWN_WORK = 5  # Commits with no sign on them, which show that a person has the address.


class Verdict(NamedTuple):
    is_bot: bool
    signs: list[str]  # Without `is_bot`, they make it a possible one.


def verdict_on(identity: Mapping[str, Any], project: str) -> Verdict:
    """`identity` has its facts, and the habits of its name in the repository."""
    name, commits = parse_name(identity["name"]), identity["commits"] or 0
    is_unattended = _is_unattended(identity)
    company = (identity["domain"] or "").split(".")[-2:-1] if is_unattended else []
    owners = {project.lower(), *company}
    hints = ["name"] * _hints_at_a_program(name, owners) + ["address"] * is_unattended
    # Where a project is exported, people's commits are too.
    habits = (*_HABITS, "exported") if hints else _HABITS
    signs = [*hints, *(habit for habit in habits if identity[habit])]
    # A person can run a script under their own name, or translate one file for years.
    has_given_name = is_personal(name.words) or name.letters in GIVEN_NAMES
    weight = len(signs) - (has_given_name or (name.is_formal and "name" not in signs))
    if weight >= 2 and not has_given_name and (hints or commits >= _MANY_COMMITS):
        return Verdict(True, signs)
    is_tireless = commits >= _TIRELESS and not has_given_name
    return Verdict(False, signs if is_tireless or weight * commits >= _MANY_COMMITS else [])


def _hints_at_a_program(name: Name, owners: set[str]) -> bool:
    """As do `lampbot`, `Nightly Updater`, `Acme OSS` and, in lantern, `Lantern Keeper`."""
    letters = name.letters.rstrip("0123456789")
    has_ending = letters[1:].endswith(_ENDINGS) and not letters.endswith(NOT_BOTS)
    return (
        (has_ending and not name.is_formal)
        or not MACHINES.isdisjoint(name.words)
        or (len(name.words) > 1 and (name.words[0] in owners or "".join(name.words[1:]) in TEAMS))
    )


def _is_unattended(identity: Mapping[str, Any]) -> bool:
    is_a_jobs = (
        identity["handle_letters_key"] in _MAILBOXES or _TEAM in identity["mailbox_word_keys"]
    )
    return bool(identity["has_bots_address"] or (is_a_jobs and not identity["login"]))


def with_bots_settled(identities: Sequence[Identity]) -> list[Identity]:
    """A name and address are a bot's in every repository, or in none.

    A name that is also used at a person's address is theirs, whatever scripts they run under it.
    """
    suspects = [each for each in identities if each.is_bot and each.bot_signs]
    own_work: Counter[str] = Counter()
    for each in identities if suspects else ():
        own_work[each.address_keys[0]] += 0 if each.is_bot or each.bot_signs else each.commits
    cleared = {each.text for each in suspects if own_work[each.address_keys[0]] >= _OWN_WORK}
    cleared -= {each.text for each in suspects if "name" in each.bot_signs}
    settled = {(each.address_keys[0], each.text): each.text not in cleared for each in suspects}
    return [
        each._replace(is_bot=settled[key])
        if (key := (each.address_keys[0], each.text)) in settled
        else each
        for each in identities
    ]
