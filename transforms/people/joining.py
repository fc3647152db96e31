"""Joins groups of captures by the users' decisions, by addresses and across sources."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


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

    def of(self, group: int) -> int:
        person = group
        while person in self._parent:
            person = self._parent[person]
        while group != person:
            self._parent[group], group = person, self._parent[group]
        return person

    def joined(self) -> dict[int, int]:
        return {group: self.of(group) for group in self._parent}

    def join(self, groups: Iterable[int]) -> None:
        """Joins them all, or into as few people as the splits allow."""
        people: list[int] = []
        for group in groups:
            if not any(self._join(person, group) for person in people):
                people.append(group)

    def decide(self, decision: Decision) -> None:
        if decision.kind == "merge":
            self.join([*decision.some, *decision.others])
            return
        for one in {self.of(group) for group in decision.some}:
            for other in {self.of(group) for group in decision.others} - {one}:
                self._apart[one].add(other)
                self._apart[other].add(one)
        self.join(decision.some)
        self.join(decision.others)

    def join_sources(self, matches: Iterable[tuple[int, int]]) -> None:
        """Joins each person from git to the one from pages who matches, if only one does."""
        candidates: dict[int, dict[int, None]] = defaultdict(dict)
        for from_git, from_pages in matches:
            candidates[self.of(from_git)][self.of(from_pages)] = None
        for from_git, matching in candidates.items():
            if len(matching) == 1:
                self.join([*matching, from_git])

    def _join(self, one: int, other: int) -> bool:
        one, other = self.of(one), self.of(other)
        if one == other:
            return True
        if any(self.of(group) == other for group in self._apart.get(one, ())):
            return False
        self._parent[other] = one
        if other in self._apart:
            self._apart[one] |= self._apart.pop(other)
        return True
