"""Decide who the authors and co-authors of a history are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from profilehouse.sources.git.addresses import (
    address_key,
    is_ai_tool,
    is_bot,
    is_placeholder,
    organization_of,
)
from profilehouse.sources.git.commits import Commit, Contact
from profilehouse.sources.git.mailmap import Mailmap
from profilehouse.sources.git.text import digest, storable_name


@dataclass(frozen=True)
class Person:
    name: str
    address_keys: tuple[str, ...]
    organization: str | None
    is_bot: bool
    has_placeholder: bool


def identify(commits: Sequence[Commit], mailmap: Mailmap, repo_key: str) -> dict[Contact, Person]:
    """The person behind each contact in the commits."""
    authored = Counter(commit.author for commit in reversed(commits))
    credited = Counter(each for commit in reversed(commits) for each in human_coauthors(commit))
    proper = mailmap.resolve([*authored, *credited])
    groups: dict[str, list[Contact]] = {}
    for contact, mapped in proper.items():
        groups.setdefault(_key(mapped, repo_key), []).append(contact)
    aliases = mailmap.aliases()
    people = {}
    for key, contacts in groups.items():
        usual = _most_used(contacts, proper, authored if contacts[0] in authored else credited)
        person = _person(key, usual, aliases.get(usual.address.lower(), set()))
        people.update(dict.fromkeys(contacts, person))
    return people


def human_coauthors(commit: Commit) -> list[Contact]:
    return [each for each in commit.coauthors if each.address and not is_ai_tool(each)]


def _key(contact: Contact, repo_key: str) -> str:
    if is_placeholder(contact.address):
        return digest("placeholder", repo_key, contact.name.casefold() or contact.address)
    return address_key(contact.address)


def _most_used(
    contacts: list[Contact], proper: dict[Contact, Contact], uses: Counter[Contact]
) -> Contact:
    """Contacts come newest first, so the latest spelling wins a tie."""
    totals: Counter[Contact] = Counter()
    for contact in contacts:
        totals[proper[contact]] += uses[contact]
    return max(totals, key=lambda contact: (bool(contact.name), totals[contact]))


def _person(key: str, usual: Contact, aliases: set[str]) -> Person:
    has_placeholder = is_placeholder(usual.address)
    own = [] if has_placeholder else [alias for alias in aliases if not is_placeholder(alias)]
    return Person(
        name=storable_name(usual.name) or f"Unnamed {key[:6]}",
        address_keys=(key, *sorted(set(map(address_key, own)) - {key})),
        organization=organization_of(usual.address),
        is_bot=is_bot(usual),
        has_placeholder=has_placeholder,
    )
