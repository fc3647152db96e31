"""Knows a forgotten person's later identities by the keys on which the matcher would join them.

The matcher also compares two identities' names. Only hashes are left of the forgotten one, so a key
is kept once for each sign that the comparison could rest on.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from profilehouse.transforms.people import handles, keys
from profilehouse.transforms.people.addresses import is_team_mailbox
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.transforms.people.hashes import words_of
from profilehouse.transforms.people.identity import Identity, key_of

Row = Mapping[str, Any]  # An identity, with the columns of a reading's `identities`.
Signs = set[str]  # Two identities pass if either has none, or they have one in common.
Clue = tuple[Hashable, tuple[Signs, ...]]

_ANY, _NONE = "?", "*"


def kept_keys(row: Row, repo_key: str) -> set[str]:
    """What to remember of a forgotten identity."""
    return _sure_keys(row) | mention_keys(row) | _kept(_clues(row, repo_key))


def mention_keys(row: Row) -> set[str]:
    """Its logins, to blank in text. Most are known only from "Merge pull request from LOGIN/"."""
    return {f"@{login}" for login in (row.get("login"), row.get("fork_owner")) if login}


def sought_keys(row: Row, repo_key: str) -> set[str]:
    """An identity is a forgotten person's if any of these was kept."""
    # Warehouses of format 2 kept a full name in this form.
    names = (sorted(words_of(row.get(field) or "")) for field in ("name", "proper_name"))
    older = {" ".join([repo_key, *words]) for words in names if len(words) > 1}
    return _sure_keys(row) | older | _sought(_clues(row, repo_key))


def spared_key(row: Row) -> str:
    """Kept for somebody else who had a key in common with the forgotten person."""
    return f"spared {row['address_keys'][0]}"


def are_forgotten(rows: Sequence[Row], repo_key: str, erasures: Erasures) -> list[bool]:
    """For the identities of one repository. One that is recognized gives its namesakes away."""
    sought = [sought_keys(row, repo_key) for row in rows]
    held = [set(filter(erasures.holds_key, own)) for own in sought]
    # Only these keys come with a record of who must be spared.
    links = [
        row for row, own in zip(rows, held, strict=True) if own & _sought(_clues(row, repo_key))
    ]
    local = {key for row in links for key in _kept(_clues(row, repo_key, is_local=True))}
    return [
        bool(found or (own & local and not erasures.holds_key(spared_key(row))))
        for row, own, found in zip(rows, sought, held, strict=True)
    ]


def _sure_keys(row: Row) -> set[str]:
    return {*row["address_keys"], *filter(None, (row.get("identity_key"), row.get("account")))}


def _kept(clues: Iterator[Clue]) -> set[str]:
    return {
        repr((key, *chosen))
        for key, tests in clues
        for chosen in product(*({_ANY, *(signs or [_NONE])} for signs in tests))
    }


def _sought(clues: Iterator[Clue]) -> set[str]:
    return {
        repr((key, *chosen))
        for key, tests in clues
        for chosen in product(*({_NONE, *signs} if signs else {_ANY} for signs in tests))
    }


def _clues(row: Row, repo_key: str, *, is_local: bool = False) -> Iterator[Clue]:
    """With `is_local`, only those that hold within one repository."""
    facts = {field: row[field] for field in Identity._field_defaults if row.get(field) is not None}
    for text in {row.get("name") or "", row.get("proper_name") or row.get("name") or ""}:
        each = Identity(0, repo_key, text, False, row["address_keys"], **facts)
        name = each.name
        words = name.words if name.is_formal else ()
        marks = {repr(name.marks)} if name.marks else set()
        # Chris Vint is Christopher Vint, but Ana B. Quill is not Ana C. Quill.
        agreeing = {name.ends, f"{words[0][:3]} {words[-1]}"} if words else set()
        middle = {word[0] for word in words[1:-1]}
        yield from ((key, (marks,)) for key in keys.full_name(each))
        yield from ((key, (marks, middle)) for key in keys.ends(each))
        yield from (((repo_key, key), (marks, agreeing)) for key in _distinctive_handles(each))
        if not is_local:
            related = {each.account, *words} if each.account and words else set()
            yield from ((key, (related,)) for key in keys.login(each))
            yield from ((key, (agreeing,)) for key in keys.mailbox(each))
            yield from ((key, (marks,)) for key in keys.name_and_handle(each))


def _distinctive_handles(each: Identity) -> set[str]:
    own = set() if each.is_placeholder or is_team_mailbox(each) else {*handles.of_address(each)}
    own = (own | {*handles.of_name(each.name)}) - handles.COMMON_KEYS
    if each.name.is_formal:
        own -= set(map(key_of, each.name.words))
    return {handle for handle in own if handles.is_unlike_a_name(handle, each)}
