"""What an e-mail address says: a person or a program, their own or shared, and their employer."""

import re
import tomllib
from importlib.resources import files

from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.text import digest

_RULES = {
    name: re.compile("|".join(patterns), re.IGNORECASE)
    for name, patterns in tomllib.loads(
        files("profilehouse.sources.git").joinpath("addresses.toml").read_text(encoding="utf-8")
    ).items()
}
_WELL_FORMED = re.compile(r"[^@\s]+@(?:[\w-]+\.)+[^\W\d_][\w-]+")


def address_key(address: str) -> str:
    return digest("profilehouse-address", address.lower())


def is_placeholder(address: str) -> bool:
    """Whether strangers may have used the same address."""
    return not _WELL_FORMED.fullmatch(address) or _matches("placeholders", address)


def organization_of(address: str) -> str | None:
    domain = address.rpartition("@")[2].lower()
    return None if is_placeholder(address) or _matches("no_organization", domain) else domain


def is_ai_tool(contact: Contact) -> bool:
    """Claude and Devin are people's names too, so a name alone is not enough."""
    if _matches("ai_addresses", contact.address):
        return True
    if _is_marked_as_bot(contact):
        return bool(_RULES["ai_words"].search(contact.name))
    return is_placeholder(contact.address) and _matches("ai_names", contact.name)


def is_bot(contact: Contact) -> bool:
    return _is_marked_as_bot(contact) or is_ai_tool(contact)


def _is_marked_as_bot(contact: Contact) -> bool:
    return _matches("bot_names", contact.name) or _matches("bot_addresses", contact.address)


def _matches(rule: str, text: str) -> bool:
    return bool(_RULES[rule].fullmatch(text))
