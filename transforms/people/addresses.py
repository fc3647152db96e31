"""Whose an address is, when several names use it."""

from collections import Counter
from collections.abc import Hashable, Sequence

from profilehouse.transforms.people.handles import ROLE_KEYS
from profilehouse.transforms.people.hashes import word_key
from profilehouse.transforms.people.identity import Identity, sharing
from profilehouse.transforms.people.names import Name, are_related
from profilehouse.transforms.people.words import TEAMS

_TEAM_KEYS = frozenset(map(word_key, TEAMS))
_FREQUENT = 10  # Commits under a name, after which it is no mistake.


class Addresses:
    def __init__(self, identities: Sequence[Identity]) -> None:
        self.shared: set[str] = set()
        # Identities whose name may be somebody else's, as on a machine that colleagues share.
        self.strays: set[int] = set()
        self._first_written: dict[str, str] = {}
        humans = [each for each in identities if not (each.is_bot or each.is_mapped)]
        for address, users in sharing(humans, lambda each: each.address_keys[:1]):
            if users[0].is_placeholder or len({each.name for each in users}) == 1:
                continue
            if _is_shared(users):
                self.shared.add(address)
            else:
                self.strays.update(_strays(users))

    def key(self, each: Identity) -> Hashable:
        """Identities with one key are one person."""
        address = each.address_keys[0]
        if address in self.shared:
            return address, each.name.ends or each.text.casefold()
        # A placeholder's hash stands for its name, and `root` or `Ana` could be anybody. The first
        # keeps the plain hash, which is all that a version 1 profile has.
        if each.is_placeholder and not (each.name.is_full or each.is_renamed or _is_blank(each)):
            written = each.address_key or ""
            if self._first_written.setdefault(address, written) != written:
                return address, written
        # An agent that commits through somebody's address is not that person.
        return (address, "bot") if each.is_bot else address


def is_team_mailbox(each: Identity) -> bool:
    return not each.login and not _TEAM_KEYS.isdisjoint(each.mailbox_word_keys)


def _is_blank(each: Identity) -> bool:
    """Such as `root` as a co-author. To count one for each machine would invent people."""
    return not (each.name.words or each.commits) and each.handle_key in ROLE_KEYS


def _is_shared(users: list[Identity]) -> bool:
    """Two strangers use it, or three if it is named after somebody."""
    if any(each.login for each in users):
        return False
    is_owned = any(map(_is_named_after, users))
    is_team = not is_owned and any(map(is_team_mailbox, users))
    strangers: list[Name] = []
    for name in dict.fromkeys(each.name for each in users):
        counts = name.is_formal or (is_team and name.words)
        if counts and not any(_may_be_renamed(name, other, is_team) for other in strangers):
            strangers.append(name)
        if len(strangers) > (2 if is_owned else 1):
            return True
    return False


def _may_be_renamed(one: Name, other: Name, is_team: bool) -> bool:
    """Two members of a team can share a given name."""
    if is_team and one.is_formal and other.is_formal:
        return one.ends == other.ends
    return are_related(one, other)


def _is_named_after(each: Identity) -> bool:
    owner = (each.domain or "").partition(".")[0]
    is_own_domain = each.name.is_formal and any(w in owner for w in each.name.words if len(w) > 3)
    return is_own_domain or (each.is_named_in_mailbox() and not is_team_mailbox(each))


def _strays(users: list[Identity]) -> list[int]:
    """Those whose name has nothing in common with the address or with its owner's name."""
    uses: Counter[Name] = Counter()
    for each in users:
        uses[each.name] += each.commits + 1
    named = {each.name for each in users if each.is_named_in_mailbox()}
    ((usual, most),) = uses.most_common(1)
    frequent = [name for name, count in uses.items() if count >= max(_FREQUENT, most / 2)]
    owners = [usual, *frequent, *named]
    return [
        each.node
        for each in users
        if not (each.is_renamed or any(_is_like(each.name, owner) for owner in owners))
    ]


def _is_like(name: Name, owner: Name) -> bool:
    """`amq` may be Ana Quill's initials, with one for a middle name."""
    initials = (name.words[0][0], name.words[-1][0]) if name.is_formal else None
    has_initials = 1 < len(owner.letters) < 4 and initials == (owner.letters[0], owner.letters[-1])
    return name == owner or has_initials or are_related(name, owner)
