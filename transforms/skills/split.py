"""Split the glued lists of one page into their items.

The profile's list is read first, and its cards are then laid out with its items.
Where a card cannot be, the card's own items may correct the profile's.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from profilehouse.transforms.skills.lexicon import language_lexicon, skill_lexicon
from profilehouse.transforms.skills.reader import CUT, Reader
from profilehouse.transforms.skills.repair import (
    Fit,
    imposing,
    join_broken_names,
    join_inseparable,
    recut_near,
    repair,
    total_cost,
)
from profilehouse.transforms.skills.rules import CardRules, Profile, ProfileRules
from profilehouse.transforms.skills.vocabulary import Vocabulary

# The most items that the site shows, by kind and by whether the list is on a card.
CAPS: dict[tuple[str, bool], int] = {
    ("skill", False): 15,
    ("language", False): 10,
    ("skill", True): 6,
    ("language", True): 8,
}
LONGEST_LIST = 1_000
MOST_CORRECTIONS, MOST_TRIALS = 3, 8
NO_PROFILE = Profile([], is_complete=False)


class GluedList(NamedTuple):
    text: str
    kind: Literal["language", "skill"]
    is_on_card: bool
    may_be_cut: bool = False


class Split(NamedTuple):
    items: tuple[str, ...]
    is_sure: bool


def split_lists(lists: Sequence[GluedList], vocabulary: Vocabulary) -> list[Split]:
    """Split all the lists of one page. Joined again, each list's items equal its text."""
    splits: dict[GluedList, Split] = {}
    readable = [one for one in lists if 0 < len(one.text) <= LONGEST_LIST and CUT not in one.text]
    readers = _readers(vocabulary)
    for kind, split in (("skill", _split_alike), ("language", _split_languages)):
        if alike := tuple([one for one in readable if one.kind == kind]):
            splits.update(split(alike, readers[kind]))
    return [splits.get(one) or _unsplit(one.text) for one in lists]


def _split_alike(lists: Sequence[GluedList], reader: Reader) -> dict[GluedList, Split]:
    is_doubtful = reader.lexicon.is_doubtful
    return {
        glued: Split(tuple(items), obeys and not any(map(is_doubtful, items)))
        for glued, (items, obeys) in _fit_all(lists, reader).items()
    }


# Many people have the very same languages, and few the same skills.
_split_languages = lru_cache(maxsize=1 << 14)(_split_alike)


@lru_cache(maxsize=4)
def _readers(vocabulary: Vocabulary) -> dict[str, Reader]:
    return {
        "skill": Reader(skill_lexicon(vocabulary)),
        "language": Reader(language_lexicon(vocabulary)),
    }


def _unsplit(text: str) -> Split:
    return Split((text,), is_sure=False) if text else Split((), is_sure=True)


def _fit_all(lists: Sequence[GluedList], reader: Reader) -> dict[GluedList, Fit]:
    """Fit the lists of one kind to their rules and to each other."""
    fits = {one: _fit_profile(one, reader) for one in lists if not one.is_on_card}
    cards = [one for one in lists if one.is_on_card]
    if not fits:
        return {card: _fit_card(card, NO_PROFILE, reader) for card in cards}
    own = next(iter(fits))
    page = _Page(own, fits[own], cards, reader)
    for _ in range(MOST_CORRECTIONS):
        better = page.with_names_joined() if page.is_consistent() else page.corrected()
        if not better:
            break
        page = better
    fits[own] = page.fit
    return fits | page.cards


def _profile_rules(glued: GluedList) -> ProfileRules:
    return ProfileRules(CAPS[glued.kind, False], glued.may_be_cut)


def _card_rules(card: GluedList, profile: Profile) -> CardRules:
    return CardRules(CAPS[card.kind, True], card.may_be_cut, profile)


def _fit_profile(glued: GluedList, reader: Reader) -> Fit:
    return repair(reader.read(glued.text), _profile_rules(glued), reader)


def _fit_card(card: GluedList, profile: Profile, reader: Reader) -> Fit:
    items = profile.tile(card.text, card.may_be_cut)
    if items and len(items) <= CAPS[card.kind, True]:
        return items, True
    rules = _card_rules(card, profile)
    return repair(join_broken_names(reader.read(card.text), rules, reader), rules, reader)


class _Page:
    """One split of a profile's list, and the cards of the same kind split to fit it."""

    def __init__(self, own: GluedList, fit: Fit, cards: list[GluedList], reader: Reader) -> None:
        self.own, self.fit, self.items, self.reader = own, fit, fit[0], reader
        whole = self.items[:-1] if own.may_be_cut else self.items
        is_complete = not own.may_be_cut and len(whole) < CAPS[own.kind, False]
        self.profile = Profile(whole, is_complete)
        self.cards = {card: _fit_card(card, self.profile, reader) for card in cards}

    def is_consistent(self) -> bool:
        return all(obeys for _, obeys in self.cards.values())

    def with_names_joined(self) -> "_Page | None":
        whole_cards = [items for card, (items, _) in self.cards.items() if not card.may_be_cut]
        if joined := join_inseparable(self.items, whole_cards, self.reader):
            fit = repair(joined, _profile_rules(self.own), self.reader)
            page = _Page(self.own, fit, list(self.cards), self.reader)
            return page if page.is_consistent() else None
        return None

    def corrected(self) -> "_Page | None":
        """The page with the one change to the profile's split that helps it most, if any does."""
        rules, reader = _profile_rules(self.own), self.reader
        changes = sorted(self._changes(), key=lambda items: total_cost(items, rules, reader))
        fits = [repair(items, rules, reader) for items in changes[:MOST_TRIALS]]
        trials = [_Page(self.own, fit, list(self.cards), reader) for fit in fits]
        best = min([self, *trials], key=_Page._cost)
        return None if best is self else best

    def _changes(self) -> Iterator[list[str]]:
        items = self.items
        strays = list(islice(self._strays(), MOST_TRIALS))
        yield from imposing(items, dict.fromkeys(strays))
        # One item short of its cap, a list that lacks later items has probably lost a cut.
        if len(items) == CAPS[self.own.kind, False] - 1 and max(strays, default="") > items[-1]:
            recuts = recut_near(items, set(range(len(items))), self.reader)
            yield from (recut for recut in recuts if len(recut) > len(items))

    def _strays(self) -> Iterator[str]:
        for card, (items, _) in self.cards.items():
            # A cut inside a mixed-case name can spoil the last two items.
            yield from self.profile.ruled_out(items[:-2] if card.may_be_cut else items)

    def _cost(self) -> float:
        return total_cost(self.items, _profile_rules(self.own), self.reader) + sum(
            total_cost(items, _card_rules(card, self.profile), self.reader)
            for card, (items, _) in self.cards.items()
        )
