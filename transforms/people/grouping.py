"""Groups the captures of one name into people. docs/people.md gives the rules."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from profilehouse.transforms.people.evidence import Evidence, Relations, members

MOST_DOUBTS = 5  # For one group, so that a very common name does not list every pair.
FITS_TWO, NO_COMMON_MONTH = "fits_two_people", "no_common_month"

Apart = tuple[Collection[int], Collection[int]]


class Grouping(NamedTuple):
    group_of: dict[int, int]  # Each capture's group, named after one of its captures.
    doubts: list[tuple[int, int, str]]  # A capture, one of another group, and why they may be one.
    outgrown: set[int]  # Captures that a newcomer need not be compared with: see `extend_group`.


def group_captures(
    captures: Sequence[Evidence],
    continuations: Mapping[int, Sequence[int]],
    splits: Sequence[Apart] = (),
) -> Grouping:
    """`captures` come newest first. `continuations` names the texts that a cut one starts."""
    decided = {capture for split in splits for side in split for capture in side}
    starts = {start: longer for start, longer in continuations.items() if start not in decided}
    grouping = _group_by_evidence([c for c in captures if c.capture_id not in starts], splits)
    _attach_starts(grouping, starts)
    if grouping.outgrown:
        grouping.outgrown.update(starts)
    return grouping


def extend_group(captures: Sequence[Evidence], new: Collection[int], group: int) -> Grouping | None:
    """Adds new captures to a name's only group, without the captures that it has outgrown.

    What outgrows a whole capture also outgrows all that that one does, so it can conflict with none
    of them. Gives None where that does not settle it, and then all must be compared.
    """
    relations, everyone = Relations(captures), (1 << len(captures)) - 1
    are_new = [capture.capture_id in new for capture in captures]
    is_settled = (
        relations.is_consistent
        and _grow(relations, everyone) == everyone
        and all(
            relations.outgrows(later, earlier)
            for later, earlier in product(range(len(captures)), repeat=2)
            if are_new[later] and not are_new[earlier]
        )
    )
    if not is_settled:
        return None
    group_of = {capture.capture_id: group for capture in captures}
    return Grouping(group_of, [], _outgrown(captures, relations))


def _outgrown(captures: Sequence[Evidence], relations: Relations) -> set[int]:
    """The captures that the newest whole one outgrows."""
    for whole, capture in enumerate(captures):
        totals = capture.features, capture.bugs, capture.active_months
        if capture.has_all_months and capture.has_all_repos and None not in totals:
            return {
                other.capture_id
                for index, other in enumerate(captures)
                if index != whole and relations.outgrows(whole, index)
            }
    return set()


def _group_by_evidence(captures: Sequence[Evidence], splits: Sequence[Apart]) -> Grouping:
    ids = [capture.capture_id for capture in captures]
    relations = Relations(captures)
    for split in splits:
        relations.keep_apart(
            *(sum(1 << n for n, capture in enumerate(ids) if capture in side) for side in split)
        )
    torn = _fitting_two_people(relations)
    groups = list(_groups(relations, torn))
    group_of = {index: group for group in groups for index in members(group)}
    return Grouping(
        {ids[index]: ids[next(members(group))] for index, group in group_of.items()},
        [
            (ids[one], ids[other], reason)
            for group in groups
            for one, other, reason in islice(_doubts(relations, group, group_of), MOST_DOUBTS)
        ],
        _outgrown(captures, relations) if len(groups) == 1 and relations.is_consistent else set(),
    )


def _fitting_two_people(relations: Relations) -> int:
    in_conflict = sum(1 << index for index, others in enumerate(relations.conflicts) if others)
    return sum(
        1 << index
        for index, links in enumerate(relations.links)
        if any(links & relations.conflicts[other] for other in members(links & in_conflict))
    )


def _groups(relations: Relations, torn: int) -> Iterator[int]:
    """Captures that fit two people join only those that fit the very same ones."""
    pools: dict[int | None, int] = defaultdict(int)
    for index, links in enumerate(relations.links):
        pools[links & ~torn if torn >> index & 1 else None] |= 1 << index
    for pool in pools.values():
        while pool:
            group = _grow(relations, pool)
            pool &= ~group
            yield group


def _grow(relations: Relations, pool: int) -> int:
    """The pool's newest capture, and all that links reach from it without a conflict."""
    group, reached = 0, pool & -pool
    while reached:
        index = next(members(reached))
        group |= 1 << index
        pool &= ~(relations.conflicts[index] | 1 << index)
        reached = (reached | relations.links[index]) & pool
    return group


def _doubts(
    relations: Relations, group: int, group_of: Mapping[int, int]
) -> Iterator[tuple[int, int, str]]:
    told = conflicts = group
    for index in members(group):
        conflicts |= relations.conflicts[index]
    for related, reason in ((relations.links, FITS_TWO), (relations.near, NO_COMMON_MONTH)):
        for index in members(group):
            while others := related[index] & ~told:
                other = next(members(others))
                told |= group_of[other]
                if reason == FITS_TWO or not conflicts & group_of[other]:
                    yield index, other, reason


def _attach_starts(grouping: Grouping, starts: Mapping[int, Sequence[int]]) -> None:
    apart: dict[frozenset[int], int] = {}
    for start, longer in starts.items():
        people = {grouping.group_of[capture]: capture for capture in longer}
        if len(people) == 1:
            grouping.group_of[start] = next(iter(people))
        else:
            grouping.group_of[start] = apart.setdefault(frozenset(people), start)
            others = islice(people.values(), MOST_DOUBTS)
            grouping.doubts.extend((start, other, FITS_TWO) for other in others)


def find_continuations(texts: Mapping[int, str]) -> dict[int, list[int]]:
    """For each text that is the start of others, the longest of those."""
    continuations: dict[int, list[int]] = defaultdict(list)
    ordered = sorted(texts, key=texts.__getitem__)
    open_starts: list[int] = []
    for capture, following in zip(ordered, [*ordered[1:], None], strict=False):
        text = texts[capture]
        while open_starts and not _starts(texts[open_starts[-1]], text):
            open_starts.pop()
        if following is not None and _starts(text, texts[following]):
            open_starts.append(capture)
        else:
            for start in open_starts:
                continuations[start].append(capture)
    return continuations


def _starts(start: str, text: str) -> bool:
    # A cut can part a letter from its accent.
    return text.startswith(start) or (
        text.startswith(start[:-1]) and not text[len(start) - 1 : len(start)].isascii()
    )
