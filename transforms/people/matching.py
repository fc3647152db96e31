"""Joins the identities of git on evidence, the strongest first. docs/people.md gives the rules.

Only identities that share a key are compared, so the time grows linearly with their number.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from profilehouse.transforms.people import handles, keys
from profilehouse.transforms.people.addresses import Addresses
from profilehouse.transforms.people.automation import with_bots_settled
from profilehouse.transforms.people.crowds import Crowds, is_common_name
from profilehouse.transforms.people.identity import (
    MOST_COMPARED,
    Alias,
    Identity,
    sharing,
)
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.marks import are_at_odds
from profilehouse.transforms.people.names import Name, agree, are_related

Keys = Callable[[Identity], Iterable[Hashable]]
Test = Callable[[list[Identity]], bool]


class Unsure(NamedTuple):
    alike: list[Identity]
    evidence: str
    test: Test


class Matcher:
    """`identities` must come in an order that does not depend on how they were loaded."""

    def __init__(
        self, identities: Sequence[Identity], people: People, aliases: Iterable[Alias] = ()
    ) -> None:
        self.identities, self.people = with_bots_settled(identities), people
        self.addresses = Addresses(self.identities)
        self.humans = [each for each in self.identities if not each.is_bot]
        by_node = {each.node: each for each in self.humans}
        self.aliases = [
            (by_node[alias.node], by_node[alias.other_node], alias)
            for alias in aliases
            if alias.node in by_node and alias.other_node in by_node
        ]
        self._names: dict[int, list[Name]] = {}  # Each person's formal names.
        self._crowds = Crowds(self.humans, people)
        self.unsure: list[Unsure] = []  # What weak evidence would have joined, but for a crowd.

    def join_all(self) -> None:
        self._join_by_address()
        named = [each for each in self.humans if each.node not in self.addresses.strays]
        for each in named:
            if each.name.is_formal:
                self._add_names(self.people.of(each.node), [each.name])
        bots = [each for each in self.identities if each.is_bot]
        self._join("the same name", bots, lambda each: [each.text.casefold()])
        self._join("the same forge account", self.humans, keys.account)
        self._join("the same login", self.identities, keys.login, self._are_not_strangers)
        self._join("the same mailbox", self.humans, keys.mailbox, self._names_agree)
        # Where marks tell two names apart, a third that has none could be either.
        self._join("the same full name", named, keys.marked_name)
        for _, alike in sharing(named, keys.full_name):
            is_weak = is_common_name(alike)
            self._try(alike, "the same full name", _have_one_marking, is_weak=is_weak)
        for _, alike in sharing(named, keys.ends):
            self._try(alike, "the same first and last name", self._names_agree, is_weak=True)
        self._join_by_handle()
        for _, alike in sharing(named, keys.name_and_fork):
            self._try(alike, "the same name and fork", self._share_a_fork, is_weak=True)
        self._join("the same full name and handle", named, keys.name_and_handle, _have_one_marking)
        self._join_aliases()
        # Later joins may have shown that somebody is busy.
        put_off, self.unsure = self.unsure, []
        for alike, evidence, test in put_off:
            self._try(alike, evidence, test, is_weak=True)

    def _join_by_address(self) -> None:
        # The narrower keys come first, so that after a split each side keeps what is most like it.
        key = {each.node: self.addresses.key(each) for each in self.identities}
        at_one = [each for _, alike in sharing(self.identities, keys.address) for each in alike]
        real = [each for each in at_one if not each.is_placeholder]
        self._join_at(real, lambda each: [(each.address_keys[0], each.text, each.repo_key)])
        self._join_at(real, lambda each: [(each.address_keys[0], each.text)])
        self._join_at(at_one, lambda each: [(key[each.node], each.repo_key)])
        self._join_at(at_one, lambda each: [key[each.node]])
        self._join(".mailmap", self.identities, lambda e: [key[e.node], *e.address_keys[1:]])

    def _join_at(self, among: Iterable[Identity], keys_of: Keys) -> None:
        for _, alike in sharing(among, keys_of):
            is_mapped = any(each.is_mapped for each in alike)
            self._unite(alike, ".mailmap" if is_mapped else "the same address")

    def _join_by_handle(self) -> None:
        given_names: set[Hashable] = set()
        maybe_given: set[Hashable] = set()  # A lone word with a capital.
        for each in self.humans:
            shown = given_names if each.name.is_formal else maybe_given
            shown.add((each.repo_key, handles.given_name(each)))
        for key, alike in sharing(self.humans, self._handles):
            if key in given_names or key[1] in handles.COMMON_KEYS or not self._are_several(alike):
                continue
            # A short word could be a given name, unless somebody has it besides their full name.
            is_distinctive = key not in maybe_given and any(
                self.names_of(each) or handles.is_unlike_a_name(key[1], each) for each in alike
            )
            if not is_distinctive:
                alike = [each for each in alike if self._crowds.is_known_as(key[1], each)]
            if _have_one_marking(alike):
                self._try(alike, "the same handle", self._names_agree, is_weak=True)

    def _join_aliases(self) -> None:
        for author, other, alias in self.aliases:
            both = [author, other]
            if not self._are_several(both) or other.node in self.addresses.strays:
                continue
            if alias.is_alike and self._names_agree(both):
                evidence = "a similar name or handle in one commit"
                self._try(both, evidence, self._names_agree, is_weak=not alias.is_a_habit)
            elif alias.is_a_habit and self._all_pairs(both, are_related):
                self._unite(both, "signs off under the other name")

    def names_of(self, each: Identity) -> list[Name]:
        """The formal names of its person so far, the most used first."""
        return self._names.get(self.people.of(each.node), [])

    def _handles(self, each: Identity) -> list[tuple[str, str]]:
        own = [] if each.address_keys[0] in self.addresses.shared else handles.of_address(each)
        named = [] if each.node in self.addresses.strays else handles.of_name(each.name)
        return [(each.repo_key, handle) for handle in (*own, *named)]

    def _join(
        self, evidence: str, among: Iterable[Identity], keys_of: Keys, test: Test | None = None
    ) -> None:
        for _, alike in sharing(among, keys_of):
            self._try(alike, evidence, test or bool)

    def _try(
        self, alike: list[Identity], evidence: str, test: Test, *, is_weak: bool = False
    ) -> None:
        if self._are_several(alike) and test(alike):
            if is_weak and self._crowds.are_passers_by(alike):
                self.unsure.append(Unsure(alike, evidence, test))
            else:
                self._unite(alike, evidence)

    def _are_several(self, alike: list[Identity]) -> bool:
        return len({self.people.of(each.node) for each in alike}) > 1

    def _unite(self, alike: list[Identity], evidence: str) -> None:
        before = dict.fromkeys(self.people.of(each.node) for each in alike)
        self.people.join([each.node for each in alike], evidence)
        for person in before:
            if person != (joined := self.people.of(person)):
                self._crowds.move(person, joined)
                if person in self._names:
                    self._add_names(joined, self._names.pop(person))

    def _add_names(self, person: int, names: list[Name]) -> None:
        known = self._names.get(person, [])
        self._names[person] = list(dict.fromkeys([*known, *names]))[:MOST_COMPARED]

    def _all_pairs(self, alike: list[Identity], test: Callable[[Name, Name], bool]) -> bool:
        """Whether every two of them who have formal names have a pair that passes the test."""
        named = {tuple(self.names_of(each)) for each in alike} - {()}
        return len(named) <= MOST_COMPARED and all(
            any(test(*pair) for pair in product(*two)) for two in combinations(named, 2)
        )

    def _names_agree(self, alike: list[Identity]) -> bool:
        return self._all_pairs(alike, agree)

    def _share_a_fork(self, alike: list[Identity]) -> bool:
        return any(each.fork_owner or each.login for each in alike) and self._names_agree(alike)

    def _are_not_strangers(self, alike: list[Identity]) -> bool:
        """A login that was given up can pass to somebody else, under a new account number."""
        accounts = {each.account for each in alike} - {None}
        return len(accounts) < 2 or self._all_pairs(alike, are_related)


def _have_one_marking(alike: list[Identity]) -> bool:
    markings = {each.name.marks for each in alike}
    return not any(are_at_odds(*two) for two in combinations(markings, 2))
