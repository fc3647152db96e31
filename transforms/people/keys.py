"""What two identities of one person can have in common. Matching and erasure both go by these."""

from collections.abc import Hashable, Sequence

from profilehouse.transforms.people import handles
from profilehouse.transforms.people.addresses import is_team_mailbox
from profilehouse.transforms.people.identity import Identity, key_of, short_forms


def address(each: Identity) -> Sequence[str]:
    return each.address_keys[:1]


def account(each: Identity) -> list[Hashable]:
    return [each.account] if each.account else []


def login(each: Identity) -> list[Hashable]:
    return [(each.domain, each.login, each.is_bot)] if each.login else []


def mailbox(each: Identity) -> list[Hashable]:
    """An address with another +tag, or with other dots."""
    is_own = not (each.is_placeholder or each.login or is_team_mailbox(each))
    is_own = is_own and each.handle_key not in handles.ROLE_KEYS
    return [(each.domain, each.handle_key)] if is_own and each.handle_key else []


def marked_name(each: Identity) -> list[Hashable]:
    return [(key, each.name.marks) for key in full_name(each)] if each.name.marks else []


def full_name(each: Identity) -> list[Hashable]:
    return [(each.repo_key, spelling) for spelling in each.name.spellings]


def ends(each: Identity) -> list[Hashable]:
    return [(each.repo_key, each.name.ends)] if each.name.is_formal else []


def name_and_fork(each: Identity) -> list[Hashable]:
    """People send in each other's commits too, so a fork alone is not enough."""
    owners = [key_of(login) for login in (each.fork_owner, each.login) if login]
    keys: list[Hashable] = [(each.repo_key, key, each.name.letters) for key in owners]
    if each.name.is_formal:  # `Ana`, from the fork of `anaquill`, is Ana Quill.
        keys += [(each.repo_key, key, each.name.words[0]) for key in handles.of_name(each.name)]
    return keys if each.name.words else []


def name_and_handle(each: Identity) -> list[Hashable]:
    """Across repositories. A handle that follows from the name adds nothing to the name."""
    handle = next(handles.of_address(each), None)
    if not each.name.is_formal or not handle or handle in handles.COMMON_KEYS:
        return []
    plain = map(key_of, (*each.name.words, *short_forms(each.name)))
    return [] if handle in plain or is_team_mailbox(each) else [(each.name.ends, handle)]
