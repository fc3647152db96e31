"""What captures of one name say of each other.

A set of captures is an int with one bit for each, so that a capture is compared with all the
others in a few operations, even when thousands share the name.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple


class Evidence(NamedTuple):
    capture_id: int
    commits: int
    features: int | None
    bugs: int | None
    active_months: int | None
    months: Sequence[tuple[int, int | None, int | None]]  # Month, commits, features; newest first.
    has_all_months: bool
    repos: Sequence[str]  # On cards or in the prose, in lower case.
    has_all_repos: bool
    cards: Sequence[str]
    urls: Sequence[str] = ()


def members(captures: int) -> Iterator[int]:
    while captures:
        lowest = captures & -captures
        yield lowest.bit_length() - 1
        captures ^= lowest


class _Scale:
    """One figure across the captures that show it: who has less than a value, and who has more."""

    def __init__(self, holders: dict[int | None, int]) -> None:
        holders.pop(None, None)
        everyone, less = sum(holders.values()), 0
        self.less: dict[int | None, int] = {None: 0}
        self.more: dict[int | None, int] = {None: 0}
        for value in sorted(value for value in holders if value is not None):
            self.less[value] = less
            less |= holders[value]
            self.more[value] = everyone ^ less


def _holders(values: Iterable[Iterable[Hashable]]) -> dict[Hashable, int]:
    holders: dict[Hashable, int] = defaultdict(int)
    for index, own in enumerate(values):
        for value in own:
            holders[value] |= 1 << index
    return holders


def _sharing(values: Sequence[Iterable[Hashable]]) -> list[int]:
    """For each capture, those that have one of its values too."""
    holders, shared = _holders(values), []
    for own in values:
        found = 0
        for value in own:
            found |= holders[value]
        shared.append(found)
    return shared


class Relations:
    """For each capture: those that cannot be its person, those that are, and those nearly so."""

    def __init__(self, captures: Sequence[Evidence]) -> None:
        self._captures = captures
        same_repo = _sharing([capture.repos for capture in captures])
        same_card = _sharing([capture.cards for capture in captures])
        same_url = _sharing([capture.urls for capture in captures])
        same_month = _sharing([[month[0] for month in capture.months] for capture in captures])
        with_all_repos = _holders([capture.has_all_repos] for capture in captures)[True]
        self._by_commits = _holders([capture.commits] for capture in captures)

        self.conflicts, self.links, self.near, self._not_later = [], [], [], []
        self.is_consistent = True
        for index, (not_later, not_earlier) in enumerate(self._out_of_order()):
            conflicts = not_later & not_earlier
            if captures[index].has_all_repos:
                conflicts |= with_all_repos & ~same_card[index]
            self.is_consistent &= not conflicts
            self._not_later.append(not_later)
            possible = same_repo[index] & ~conflicts & ~(1 << index)
            self.conflicts.append(conflicts & ~same_url[index] & ~(1 << index))
            self.links.append(possible & same_month[index])
            self.near.append(possible & ~same_month[index])
        self._link_by_totals()

    def keep_apart(self, some: int, others: int) -> None:
        for side, other_side in ((some, others), (others, some)):
            for index in members(side):
                self.conflicts[index] |= other_side
                self.links[index] &= ~other_side
                self.near[index] &= ~other_side

    def outgrows(self, later: int, earlier: int) -> bool:
        """One capture can be later than the other and, if both show all cards, lacks none."""
        one, other = self._captures[later], self._captures[earlier]
        if self._not_later[earlier] >> later & 1:
            return False
        return not (one.has_all_repos and other.has_all_repos) or {*other.cards} <= {*one.cards}

    def _out_of_order(self) -> Iterator[tuple[int, int]]:
        """For each capture, those that cannot be later than it, and those not earlier."""
        scales, showing, spanning = self._scales(), *self._month_sets()
        for index, capture in enumerate(self._captures):
            not_later = not_earlier = 0
            for figure, value in _figures(capture):
                not_later |= scales[figure].less[value]
                not_earlier |= scales[figure].more[value]
            for month, shown_by in showing.items():
                if shown_by >> index & 1:
                    not_later |= spanning[month] & ~shown_by
                elif spanning[month] >> index & 1:
                    not_earlier |= shown_by
            yield not_later, not_earlier

    def _scales(self) -> dict[int, _Scale]:
        holders: dict[int, dict[int | None, int]] = defaultdict(lambda: defaultdict(int))
        for index, capture in enumerate(self._captures):
            bit = 1 << index
            for figure, value in _figures(capture):
                holders[figure][value] |= bit
        return {figure: _Scale(values) for figure, values in holders.items()}

    def _month_sets(self) -> tuple[dict[int, int], dict[int, int]]:
        """For each month, the captures that show it, and those that would if they had it."""
        showing: dict[int, int] = defaultdict(int)
        starting: dict[int, int] = defaultdict(int)
        reached = 0
        for index, capture in enumerate(self._captures):
            bit = 1 << index
            for month, _, _ in capture.months:
                showing[month] |= bit
            if capture.has_all_months:
                reached |= bit
            elif capture.months:
                starting[capture.months[-1][0]] |= bit
        spanning = {}
        for month in sorted(showing):
            reached = spanning[month] = reached | starting[month]
        return showing, spanning

    def _link_by_totals(self) -> None:
        """Links captures with no month in common whose totals differ by just the newer months."""
        for index, later in enumerate(self._captures):
            if not self.near[index]:
                continue
            for newer, totals in enumerate(_earlier_totals(later)):
                for other in members(self.near[index] & self._by_commits.get(totals[0], 0)):
                    if _has_totals(self._captures[other], totals, later, newer):
                        for one, two in ((index, other), (other, index)):
                            self.links[one] |= 1 << two
                            self.near[one] &= ~(1 << two)


def _figures(capture: Evidence) -> Iterator[tuple[int, int | None]]:
    """Each figure that never falls, under a key of its own."""
    yield from enumerate((capture.commits, capture.features, capture.bugs, capture.active_months))
    for month, commits, features in capture.months:
        yield month, commits
        yield -month, features


Totals = tuple[int, int | None, int | None]


def _earlier_totals(later: Evidence) -> Iterator[Totals]:
    """Commits, features and active months as they were before each of the capture's months."""
    commits, features, active = later.commits, later.features, later.active_months
    yield commits, features, active
    for _, month_commits, month_features in later.months:
        if month_commits is None:
            return
        commits -= month_commits
        features = None if features is None or month_features is None else features - month_features
        active = None if active is None else active - 1
        yield commits, features, active


def _has_totals(earlier: Evidence, totals: Totals, later: Evidence, newer: int) -> bool:
    if earlier.months:
        if newer != sum(month[0] > earlier.months[0][0] for month in later.months):
            return False
    elif newer and earlier.active_months is None:
        return False  # Nothing tells which months are the newer ones.
    own = earlier.commits, earlier.features, earlier.active_months
    return all(None in pair or pair[0] == pair[1] for pair in zip(own, totals, strict=True))
