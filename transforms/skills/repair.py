"""Mend a split that breaks a rule of its list, one best small change at a time."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise, starmap
from math import inf
from operator import gt, itemgetter

from profilehouse.transforms.skills import costs
from profilehouse.transforms.skills.lexicon import pieces_of
from profilehouse.transforms.skills.reader import CUT, Reader, cut_at
from profilehouse.transforms.skills.rules import CardRules, Rules

MOST_CHANGES = 10
MOST_ITEMS = 30
# A simple change that gains this much is taken without a search for a better one.
CLEAR_GAIN = 8.0
ODD_ITEM = 28.0

# The items of a list, and whether they obey its rules.
Fit = tuple[list[str], bool]


def total_cost(items: list[str], rules: Rules, reader: Reader) -> float:
    return sum(map(reader.lexicon.item_cost, items)) + rules.cost(items)


def repair(items: list[str], rules: Rules, reader: Reader) -> Fit:
    """The cheapest split within reach, and whether it obeys the rules."""
    suspects = rules.suspects(items)
    if not suspects or len(items) > MOST_ITEMS:
        return items, not suspects
    for _ in range(MOST_CHANGES):
        simple = _simple_changes(items, suspects, rules)
        better = _cheapest(items, simple, rules, reader, CLEAR_GAIN)
        better = better or _cheapest(items, recut_near(items, suspects, reader), rules, reader)
        if not better:
            break
        suspects = rules.suspects(better) or _odd_newcomers(better, items, reader)
        items = better
        if not suspects:
            break
    return items, not rules.suspects(items)


def _odd_newcomers(items: list[str], before: list[str], reader: Reader) -> set[int]:
    """A change can restore the order by making one strange item of several, so it is checked."""
    cost_of = reader.lexicon.item_cost
    return {n for n, item in enumerate(items) if item not in before and cost_of(item) > ODD_ITEM}


def join_broken_names(items: list[str], rules: CardRules, reader: Reader) -> list[str]:
    """On a card no rule shows that `Media`, `Pipe` is one name, so its odd words are tried."""
    while len(items) <= MOST_ITEMS and (joints := _loose_joints(items, rules, reader)):
        better = _cheapest(items, (_joined(items, joint) for joint in joints), rules, reader)
        if not better:
            break
        items = better
    return items


def _loose_joints(items: list[str], rules: CardRules, reader: Reader) -> list[int]:
    """The joints between two odd words, or between one and a step back in the alphabet."""
    words = reader.lexicon.words
    odd = {
        place
        for place, item in enumerate(items)
        if " " not in item and item not in words.stands_alone and not rules.profile.has(item)
    }
    return [
        n
        for n in (_joints_near(items, odd) if odd else ())
        if any(starmap(gt, pairwise(items[n - 1 : n + 2])))
        or ({n - 1, n} <= odd and not {items[n - 1], items[n]} <= words.listed.keys())
    ]


def join_inseparable(items: list[str], cards: list[list[str]], reader: Reader) -> list[str] | None:
    """Join two odd neighbours on a profile's list, if its cards suggest that they are one name."""
    alone, cost_of = reader.lexicon.words.stands_alone, reader.lexicon.item_cost
    odd = [place for place, item in enumerate(items) if " " not in item and item not in alone]
    for before, joint in pairwise(odd):
        if joint == before + 1:
            left, right = items[before], items[joint]
            evidence = sum(_sign_of_one_name(left, right, card) for card in cards)
            price = cost_of(left + right) - cost_of(left) - cost_of(right) + costs.ORDER_BY_LUCK
            if price < evidence:
                return _joined(items, joint)
    return None


def _sign_of_one_name(left: str, right: str, card: list[str]) -> float:
    if (left, right) not in pairwise(card):
        return -inf if left in card or right in card else 0.0
    after = card[card.index(right) + 1 :]
    return costs.SEEN_TOGETHER + costs.NEW_RUN * (bool(after) and left < after[0] < right)


def _cheapest(
    items: list[str],
    changes: Iterable[list[str]],
    rules: Rules,
    reader: Reader,
    least_gain: float = 0.01,
) -> list[str] | None:
    costed = ((total_cost(change, rules, reader), change) for change in changes)
    cost, best = min(costed, key=itemgetter(0), default=(inf, items))
    return best if cost < inf and cost < total_cost(items, rules, reader) - least_gain else None


def _simple_changes(items: list[str], suspects: set[int], rules: Rules) -> Iterator[list[str]]:
    for joint in _joints_near(items, suspects):
        yield _joined(items, joint)
    if isinstance(rules, CardRules):
        yield from imposing(items, [one for one in rules.profile.items if one not in items])


def _joints_near(items: list[str], suspects: set[int]) -> list[int]:
    """Joint n lies before item n."""
    return [n for n in range(1, len(items)) if n in suspects or n - 1 in suspects]


def _joined(items: list[str], joint: int) -> list[str]:
    return [*items[: joint - 1], items[joint - 1] + items[joint], *items[joint + 1 :]]


def recut_near(items: list[str], suspects: set[int], reader: Reader) -> Iterator[list[str]]:
    """Splits that differ in one joint, or in one unknown word, of the suspect items."""
    for joint in _joints_near(items, suspects):
        left, right = items[joint - 1 : joint + 1]
        start, end = max(0, left.rfind(" ")), right.find(" ") + 1 or len(right)
        for recut in _recuts(left + right, start, len(left) + end, reader):
            yield [*items[: joint - 1], *recut, *items[joint + 1 :]]
    for place in sorted(suspects):
        end = 1
        for piece in pieces_of(items[place]):
            start, end = end - 1, end - 1 + len(piece)
            if piece.strip(" ") not in reader.lexicon.words.listed:
                for recut in _recuts(items[place], start, end, reader):
                    yield [*items[:place], *recut, *items[place + 1 :]]


def _recuts(text: str, start: int, end: int, reader: Reader) -> Iterator[list[str]]:
    for pieces in reader.recuts(text[start:end]):
        yield (text[:start] + CUT.join(pieces) + text[end:]).split(CUT)


def imposing(items: list[str], wanted: Iterable[str]) -> Iterator[list[str]]:
    """Splits in which one of the wanted items, seen in another list of the page, stands whole."""
    text = "".join(items)
    cuts = [0, *accumulate(map(len, items))]
    for item in wanted:
        start = text.find(item)
        while start >= 0:
            end = start + len(item)
            if text[start - 1 : start] != " " and text[end : end + 1] != " ":
                kept = sorted({start, end, *(cut for cut in cuts if not start < cut < end)})
                if kept != cuts:
                    yield cut_at(text, kept)
            start = text.find(item, end)
