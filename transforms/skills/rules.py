"""What a page's lists obey, as costs: sort order, the caps, and cards that repeat the profile."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import ge, lt
from typing import NamedTuple

from profilehouse.transforms.skills import costs


class Profile:
    """The items of a profile's list, which say what its cards may hold."""

    __slots__ = ("_set", "ceiling", "items")

    def __init__(self, items: list[str], is_complete: bool) -> None:
        self.items = sorted(items)
        self._set = set(items)
        # A list that stops early lacks only what sorts after its last item.
        self.ceiling = None if is_complete else self.items[-1] if items else ""

    def ruled_out(self, items: list[str]) -> list[str]:
        own, ceiling = self._set, self.ceiling
        return [item for item in items if item not in own and (ceiling is None or item < ceiling)]

    def has(self, item: str) -> bool:
        return item in self._set

    def has_item_starting(self, start: str) -> bool:
        index = bisect_left(self.items, start)
        return index < len(self.items) and self.items[index].startswith(start)

    def tile(self, text: str, may_be_cut: bool) -> list[str] | None:
        """The text as a row of these items, which after a cut may end in the start of one."""
        row = self._tile(text, ends_early=False)
        return self._tile(text, ends_early=True) if row is None and may_be_cut else row

    def _tile(self, rest: str, ends_early: bool) -> list[str] | None:
        items = self.items
        row: list[str] = []
        while rest:
            if ends_early and self.has_item_starting(rest):
                return [*row, rest]
            # Of the items that sort before the rest, the last one that starts it is the longest.
            index = bisect_right(items, rest) - 1
            while index >= 0 and not rest.startswith(items[index]):
                index = index - 1 if items[index][0] == rest[0] else -1
            if index < 0 or items[index] in row:
                return None
            row.append(items[index])
            rest = rest[len(items[index]) :]
        return row


class ProfileRules(NamedTuple):
    """A profile's list is in code-point order, without repeats."""

    cap: int
    may_be_cut: bool

    def suspects(self, items: list[str]) -> set[int]:
        """The places of the items that take part in breaking a rule."""
        if len(items) <= self.cap and all(map(lt, items, items[1:])):
            return set()
        items = self._comparable(items)
        places = {i + j for i, (a, b) in enumerate(pairwise(items)) if a >= b for j in (0, 1)}
        return places or (set(range(len(items))) if len(items) > self.cap else set())

    def cost(self, items: list[str]) -> float:
        items = self._comparable(items)
        over = max(0, len(items) - self.cap)
        turn = costs.TURN_TO_LOWER_CASE * items[-1][0].islower()
        return turn + costs.OVER_CAP * over + costs.BROKEN_ORDER * sum(map(ge, items, items[1:]))

    def _comparable(self, items: list[str]) -> list[str]:
        """What a cut leaves of an item may sort before the item that it follows."""
        if self.may_be_cut and len(items) > 1 and items[-2].startswith(items[-1]):
            return [*items[:-1], items[-2] + "…"]
        return items


class CardRules(NamedTuple):
    """A card's list is a few sorted runs of the profile's items, without repeats."""

    cap: int
    may_be_cut: bool
    profile: Profile

    def strays(self, items: list[str]) -> list[str]:
        """The items that the profile's list rules out."""
        strays = self.profile.ruled_out(items)
        if self.may_be_cut and strays[-1:] == items[-1:]:
            return strays[:-1] if self.profile.has_item_starting(items[-1]) else strays
        return strays

    def suspects(self, items: list[str]) -> set[int]:
        if strays := self.strays(items):
            return {items.index(stray) for stray in strays}
        return set(range(len(items))) if self._excess(items) else set()

    def cost(self, items: list[str]) -> float:
        cost = costs.OVER_CAP * self._excess(items) + costs.NEW_RUN * sum(map(ge, items, items[1:]))
        # Strays cost by their length, or joining two of them would count as mending one.
        letters = sum(map(len, self.strays(items)))
        return cost + costs.STRAY + costs.STRAY_LETTER * letters if letters else cost

    def _excess(self, items: list[str]) -> int:
        whole = items[:-1] if self.may_be_cut else items
        return max(0, len(items) - self.cap) + len(whole) - len(set(whole))


Rules = ProfileRules | CardRules
