"""Joins groups of captures by the users' decisions, by addresses and across sources."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

MERGED, SPLIT = "a user's merge", "a user's split"
IN_BOTH = "the same name, repository and month in a page and in git"


class Decision(NamedTuple):
    kind: str  # merge or split
    some: Sequence[int]
    others: Sequence[int]


def standing(decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions, newest first, without the splits that a later merge overrules."""
    kept: list[Decision] = []
    for decision in reversed(decisions):
        merged = ({*later.some, *later.others} for later in kept if later.kind == "merge")
        if decision.kind == "merge" or not any(
            both.intersection(decision.some) and both.intersection(decision.others)
            for both in merged
        ):
            kept.append(decision)
    return kept


class People:
    """Sets of groups that are one person. What is decided first cannot be overturned."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}
        self._apart: dict[int, set[int]] = defaultdict(set)
        self.evidence: dict[int, dict[str, None]] = defaultdict(dict)  # What joined each group.

    def of(self, group: int) -> int:
        person = group
        while person in self._parent:
            person = self._parent[person]
        while group != person:
            self._parent[group], group = person, self._parent[group]
        return person

    def joined(self) -> dict[int, int]:
        return {group: self.of(group) for group in self._parent}

    def join(self, groups: Sequence[int], evidence: str) -> None:
        """Joins them all. If a split parts two of them, the rest fit both and join neither."""
        people = list(dict.fromkeys(map(self.of, groups)))
        found = set(people)
        parted = {one for one in people if not found.isdisjoint(self.apart_from(one))}
        free = [person for person in people if person not in parted]
        if len(free) < 2:
            return
        for group in groups:
            if self.of(group) not in parted:
                self.evidence[group][evidence] = None
        for person in free[1:]:
            self._join(free[0], person)

    def are_undecided(self, one: int, other: int) -> bool:
        """They are two people, and no split says so."""
        one, other = self.of(one), self.of(other)
        return one != other and other not in self.apart_from(one)

    def apart_from(self, person: int) -> set[int]:
        return {self.of(group) for group in self._apart.get(person, ())}

    def decide(self, decision: Decision) -> None:
        if decision.kind == "merge":
            self._join_decided([*decision.some, *decision.others], MERGED)
            return
        for one in {self.of(group) for group in decision.some}:
            for other in {self.of(group) for group in decision.others} - {one}:
                self._apart[one].add(other)
                self._apart[other].add(one)
        self._join_decided(decision.some, SPLIT)
        self._join_decided(decision.others, SPLIT)

    def _join_decided(self, groups: Sequence[int], evidence: str) -> None:
        """Joins them all, or into as few people as later splits allow."""
        people: list[int] = []
        for group in groups:
            self.evidence[group][evidence] = None
            if not any(self._join(person, group) for person in people):
                people.append(group)

    def join_sources(self, matches: Iterable[tuple[int, int]]) -> None:
        """Joins each person from git to the one from pages who matches, if only one does."""
        candidates: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        for from_git, from_pages in matches:
            candidates[self.of(from_git)].setdefault(self.of(from_pages), (from_pages, from_git))
        for matching in candidates.values():
            if len(matching) == 1:
                self.join(next(iter(matching.values())), IN_BOTH)

    def _join(self, one: int, other: int) -> bool:
        one, other = self.of(one), self.of(other)
        if one == other:
            return True
        if other in self.apart_from(one):
            return False
        self._parent[other] = one
        if other in self._apart:
            self._apart[one] |= self._apart.pop(other)
        return True
