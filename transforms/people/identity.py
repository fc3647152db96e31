"""A name and address in one repository."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from profilehouse.transforms.people.hashes import word_key
from profilehouse.transforms.people.names import Name, parse_name

MOST_COMPARED = 8  # A key that more people than this share is too common to say anything.

Key = TypeVar("Key", bound=Hashable)

key_of = lru_cache(maxsize=500_000)(word_key)


class Identity(NamedTuple):
    """A version 1 profile gives only the fields up to `last_month`."""

    node: int  # Its capture's id. Below 0 for one that only commits or signs, and has no capture.
    repo_key: str
    text: str  # The name after .mailmap.
    is_bot: bool
    address_keys: Sequence[str]
    is_current: bool = True
    commits: int = 0  # As their author.
    last_month: int = 0  # Of those commits, counted from any fixed month.
    is_mapped: bool = False  # .mailmap gives it another address.
    is_renamed: bool = False  # .mailmap gives it another name.
    is_placeholder: bool = False
    address_key: str | None = None
    domain: str | None = None
    login: str | None = None
    account: str | None = None
    handle_key: str | None = None
    handle_letters_key: str | None = None
    handle_length: int | None = None
    mailbox_word_keys: Sequence[str] = ()
    fork_owner: str | None = None
    bot_signs: Sequence[str] = ()  # What makes it a bot, or a possible one, if its name does not.

    @property
    def name(self) -> Name:
        return parse_name(self.text)

    def is_named_in_mailbox(self) -> bool:
        """As Ana Quill is in `ana`, `aquill7` and `quill.a`."""
        keys = {self.handle_key, self.handle_letters_key, *self.mailbox_word_keys}
        forms = (self.name.letters, *self.name.words, *short_forms(self.name))
        return any(key_of(form) in keys for form in forms if len(form) > 1)


class Alias(NamedTuple):
    """Another identity that an author's own commits name, and that may be the author's."""

    node: int
    other_node: int
    is_alike: bool  # In name or handle.
    sign_offs: int  # Those that it gave in the author's place, if it usually does.

    @property
    def is_a_habit(self) -> bool:
        """Once or twice, it may be somebody else's patch that the author sent in."""
        return self.sign_offs >= 3


def whole_forms(name: Name) -> tuple[str, ...]:
    """A full name written as a handle, such as `anaquill` and `quillana`."""
    if name.ends.count(" ") != 1:
        return ()
    first, last = name.words[0], name.words[-1]
    return (name.letters, first + last, last + first) if min(len(first), len(last)) > 1 else ()


@lru_cache(maxsize=200_000)
def short_forms(name: Name) -> tuple[str, ...]:
    """Those, and the shorter handles that a name suggests, such as `aquill` and `anaq`."""
    if len(name.words) < 2:
        return ()
    first, last = name.words[0], name.words[-1]
    initials = "".join(word[0] for word in name.words[:-1])
    return (*whole_forms(name), initials + last, first[0] + last, first + last[0], last + first[0])


def sharing(
    identities: Iterable[Identity], keys_of: Callable[[Identity], Iterable[Key]]
) -> Iterator[tuple[Key, list[Identity]]]:
    """Each key that several identities have, with them."""
    holders: dict[Key, list[Identity]] = defaultdict(list)
    for identity in identities:
        for key in keys_of(identity):
            alike = holders[key]
            if not alike or alike[-1] is not identity:
                alike.append(identity)
    return ((key, alike) for key, alike in holders.items() if len(alike) > 1)
