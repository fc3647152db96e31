"""Pairs of people from git who may be one, on evidence that is too weak to join them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from profilehouse.transforms.people import handles
from profilehouse.transforms.people.addresses import is_team_mailbox
from profilehouse.transforms.people.identity import (
    MOST_COMPARED,
    Identity,
    key_of,
    sharing,
)
from profilehouse.transforms.people.matching import Matcher
from profilehouse.transforms.people.names import Name, agree, are_related

Keys = Callable[[Identity], Iterable[Hashable]]
Test = Callable[[Identity, Identity], bool]

_REASONS = {
    "the same full name": "same_name",
    "the same first and last name": "similar_name",
    "the same name and fork": "same_fork",
    "the same handle": "similar_handle",
    "a similar name or handle in one commit": "similar_handle",
}


class Doubt(NamedTuple):
    node: int
    other_node: int
    reason: str
    name: str
    other_name: str


def doubts_of(matcher: Matcher) -> Iterator[Doubt]:
    """Each pair of people once, with the best reason."""
    search = _Search(matcher)
    yield from search.pairs("same_address", _address, most=2)
    yield from search.signers(matcher)
    for alike, evidence, _ in matcher.unsure:
        yield from search.among(alike, _REASONS[evidence])
    yield from search.pairs("same_name", lambda each: each.name.spellings, search.may_agree)
    yield from search.pairs("same_fork", _fork, search.may_agree, _has_fork)
    yield from search.pairs("similar_name", _name_parts, _are_similar, search.may_agree)
    yield from search.pairs("similar_name", _family_name, _have_like_given_names, most=2)
    yield from search.pairs("same_login", _login, search.may_agree)
    yield from search.pairs(
        "similar_handle", _likely_handles, handles.are_alike, search.may_agree, most=3
    )
    yield from search.pairs("same_given_name", _given_name, _one_is_lone, search.may_agree, most=2)


class _Search:
    def __init__(self, matcher: Matcher) -> None:
        self._people = matcher.people
        self._told: set[frozenset[int]] = set()
        self._names_of = matcher.names_of
        self._credited = {self._people.of(each.node) for each in matcher.humans if each.node > 0}
        self._identities = [
            each
            for each in matcher.humans
            if each.is_current and self._people.of(each.node) in self._credited
        ]

    def pairs(
        self,
        reason: str,
        keys_of: Keys,
        *tests: Test,
        most: int = MOST_COMPARED,
    ) -> Iterator[Doubt]:
        for _, alike in sharing(self._identities, keys_of):
            yield from self.among(alike, reason, *tests, most=most)

    def among(
        self, alike: list[Identity], reason: str, *tests: Test, most: int = MOST_COMPARED
    ) -> Iterator[Doubt]:
        by_person = {self._people.of(each.node): each for each in reversed(alike)}
        for pair in combinations(by_person, 2) if 1 < len(by_person) <= most else ():
            one, other = by_person[pair[0]], by_person[pair[1]]
            if self._is_open(*pair) and all(test(one, other) for test in tests):
                self._told.add(frozenset(pair))
                yield Doubt(one.node, other.node, reason, one.text, other.text)

    def signers(self, matcher: Matcher) -> Iterator[Doubt]:
        for author, signer, alias in matcher.aliases:
            pair = self._people.of(author.node), self._people.of(signer.node)
            may_be_kin = alias.sign_offs > 0 and self._may_pass(author, signer, are_related)
            is_likely = alias.is_a_habit or may_be_kin
            if is_likely and self._is_open(*pair):
                self._told.add(frozenset(pair))
                yield Doubt(author.node, signer.node, "signs_off_as", author.text, signer.text)

    def _is_open(self, one: int, other: int) -> bool:
        is_new = self._credited >= {one, other} and frozenset((one, other)) not in self._told
        return is_new and self._people.are_undecided(one, other)

    def may_agree(self, one: Identity, other: Identity) -> bool:
        """Unless both people have full names, and none of them are alike."""
        return self._may_pass(one, other, agree)

    def _may_pass(self, one: Identity, other: Identity, test: Callable[[Name, Name], bool]) -> bool:
        pairs = list(product(self._names_of(one), self._names_of(other)))
        return not pairs or any(test(*pair) for pair in pairs)


def _address(each: Identity) -> Iterable[str]:
    return () if each.is_placeholder or is_team_mailbox(each) else each.address_keys[:1]


def _fork(each: Identity) -> list[Hashable]:
    keys = (*handles.of_fork(each), *handles.of_address(each), *handles.of_name(each.name))
    return [(each.repo_key, key) for key in keys]


def _has_fork(one: Identity, other: Identity) -> bool:
    return any(
        each.fork_owner and (each.repo_key, key_of(each.fork_owner)) in _fork(rest)
        for each, rest in ((one, other), (other, one))
    )


def _name_parts(each: Identity) -> list[Hashable]:
    """A word of the name, with the initial of the word at its other end."""
    if len(each.name.words) < 2:
        return []
    first, last = each.name.words[0], each.name.words[-1]
    return [(each.repo_key, first, last[0]), (each.repo_key, last, first[0])]


def _are_similar(one: Identity, other: Identity) -> bool:
    return agree(one.name, other.name)


def _family_name(each: Identity) -> list[Hashable]:
    return [(each.repo_key, each.name.words[-1])] if each.name.is_formal else []


def _have_like_given_names(one: Identity, other: Identity) -> bool:
    """As Giorgi and George, or Mike and Michael."""
    given, other_given = one.name.words[0], other.name.words[0]
    is_like = given[0] == other_given[0] and len(set(given) & set(other_given)) > 2
    return is_like and given != other_given


def _login(each: Identity) -> list[Hashable]:
    """Across repositories: a login, or a name that is written like one."""
    name = each.name.letters if each.text.islower() and " " not in each.text else None
    keys = [key_of(word) for word in (each.login, name) if word and len(word) > 5]
    return [key for key in keys if key not in handles.COMMON_KEYS]


def _likely_handles(each: Identity) -> list[Hashable]:
    return [(each.repo_key, key) for key in handles.likely(each)]


def _given_name(each: Identity) -> list[Hashable]:
    words = (word.rstrip("0123456789") for word in each.name.words[:1])
    return [(each.repo_key, word) for word in words if len(word) > 2]


def _one_is_lone(one: Identity, other: Identity) -> bool:
    return min(len(one.name.words), len(other.name.words)) == 1
