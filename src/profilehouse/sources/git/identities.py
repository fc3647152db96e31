"""Records what each name and address shows, without keeping the address."""

import re
from collections.abc import Iterable
from typing import Any

import polars as pl

from profilehouse.schemas.git.identities import IDENTITIES
from profilehouse.schemas.validation import polars_schema
from profilehouse.sources.git.addresses import is_placeholder
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.mailmap import Mailmap
from profilehouse.sources.git.text import storable_name
from profilehouse.transforms.people.hashes import (
    address_key,
    digest,
    letters_of,
    word_key,
    words_of,
)

_NO_REPLY = re.compile(
    # GitHub puts a plus after the account's number, and GitLab a dash.
    r"(?:(?P<number>\d+)(?:\+|-(?!.*github\.com$)))?(?P<login>[^@]+)@users\.noreply\.(?P<forge>.+)"
)


def identity_key(contact: Contact) -> str:
    return digest("profilehouse-identity", contact.name, contact.address.lower())


def login_in(address: str) -> str | None:
    """That of a forge's no-reply address."""
    forge = _NO_REPLY.fullmatch(address.lower())
    return forge["login"] if forge else None


def identities_of(contacts: Iterable[Contact], mailmap: Mailmap, repo_key: str) -> pl.DataFrame:
    aliases = mailmap.aliases()
    rows = {
        identity_key(contact): _as_written(contact) | _as_mapped(proper, aliases, repo_key)
        for contact, proper in mailmap.resolve(contacts).items()
    }
    return pl.DataFrame([rows[key] for key in sorted(rows)], polars_schema(IDENTITIES))


def _as_written(contact: Contact) -> dict[str, Any]:
    address = contact.address.lower()
    mailbox = address.partition("@")[0]
    forge = _NO_REPLY.fullmatch(address)
    handle = letters_of(forge["login"] if forge else mailbox.partition("+")[0])
    letters = re.sub(r"\d", "", handle)
    return {
        "identity_key": identity_key(contact),
        "name": storable_name(contact.name) or None,
        "address_key": address_key(address) if address else None,
        "domain": _domain(address),
        "mailbox_key": word_key(mailbox) if words_of(mailbox) else None,
        "mailbox_word_keys": [word_key(word) for word in words_of(mailbox)],
        "handle_key": word_key(handle) if handle else None,
        "handle_letters_key": word_key(letters) if letters else None,
        "handle_length": len(handle) or None,
        "login": forge and forge["login"],
        "account": f"{forge['forge']}/{forge['number']}" if forge and forge["number"] else None,
    }


def _as_mapped(proper: Contact, aliases: dict[str, set[str]], repo_key: str) -> dict[str, Any]:
    if is_placeholder(proper.address):
        keys = [digest("placeholder", repo_key, proper.name.casefold() or proper.address)]
    else:
        others = aliases.get(proper.address.lower(), set()) - {proper.address.lower()}
        others = {address_key(alias) for alias in others if not is_placeholder(alias)}
        keys = [address_key(proper.address), *sorted(others)]
    return {
        "is_placeholder": is_placeholder(proper.address),
        "proper_name": storable_name(proper.name) or None,
        "proper_domain": _domain(proper.address),
        "address_keys": keys,
    }


def _domain(address: str) -> str | None:
    return address.rpartition("@")[2].lower() or None if "@" in address else None
