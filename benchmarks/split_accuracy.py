"""Measure how well glued lists are split, on seeded pages of model-labelled items.

Run `python benchmarks/split_accuracy.py`. docs/skills.md has the method and the figures.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from profilehouse.transforms.skills.canonical import WORD, fold
from profilehouse.transforms.skills.split import CAPS, GluedList, split_lists
from profilehouse.transforms.skills.vocabulary import Vocabulary, load_vocabulary
from profilehouse.transforms.skills.word_lists import parse_user_words

ITEMS_FILE = Path(__file__).with_name("split_items.txt")

Kind = Literal["language", "skill"]
Page = list[tuple[GluedList, list[str]]]


def read_items(half: str) -> list[list[str]]:
    """The items under each heading that starts with `half`."""
    _, *blocks = re.split(r"^\[", ITEMS_FILE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [
        [item for line in block.splitlines()[1:] if line for item in line.split(", ")]
        for block in blocks
        if block.startswith(half)
    ]


def draw_lists(rng: random.Random, kind: Kind, pool: list[str], most_a_month: int) -> Page:
    """One person's lists: each card joins its months' sorted items, the profile sorts them all."""
    cards = []
    for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
        months = [rng.sample(pool, rng.randint(1, most_a_month)) for _ in range(rng.randint(1, 3))]
        cards.append(list(dict.fromkeys(item for month in months for item in sorted(month))))
    own = sorted({item for card in cards for item in card})
    lists = [(own, False), *((card, True) for card in cards)]
    shown = [(items[: CAPS[kind, is_on_card]], is_on_card) for items, is_on_card in lists]
    return [(GluedList("".join(items), kind, is_on_card), items) for items, is_on_card in shown]


def draw_pages(half: str, count: int, seed: int = 1) -> list[Page]:
    rng = random.Random(seed)
    fields, (languages,) = read_items(half), read_items("languages")
    return [
        draw_lists(rng, "language", rng.sample(languages, 12), 3)
        + draw_lists(rng, "skill", rng.sample(rng.choice(fields), 30), 6)
        for _ in range(count)
    ]


def each_alone(pages: list[Page], is_on_card: bool) -> list[Page]:
    return [[one] for page in pages for one in page if one[0].is_on_card == is_on_card]


def without_names_in(half: str) -> Vocabulary:
    """The vocabulary less every technology that has a word in common with those items."""
    words = {w for field in read_items(half) for item in field for w in _words_of(item)}
    kept = [name for name in load_vocabulary().technologies if words.isdisjoint(_words_of(name))]
    return Vocabulary(kept, parse_user_words(""))


def _words_of(name: str) -> list[str]:
    return WORD.findall(fold(name))


@dataclass
class Score:
    right: int = 0
    found: int = 0
    wanted: int = 0
    absent: int = 0
    lists: int = 0
    unsure: int = 0
    wrong: int = 0
    wrong_and_unsure: int = 0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.wanted)

    def add(self, wanted: list[str], found: list[str], is_sure: bool) -> None:
        self.right += (Counter(wanted) & Counter(found)).total()
        self.found += len(found)
        self.wanted += len(wanted)
        self.lists += 1
        self.unsure += not is_sure
        self.wrong += wanted != found
        self.wrong_and_unsure += wanted != found and not is_sure


def measure(pages: list[Page], vocabulary: Vocabulary, kind: Kind = "skill") -> Score:
    score = Score()
    for page in pages:
        splits = split_lists([glued for glued, _ in page], vocabulary)
        for (glued, items), split in zip(page, splits, strict=True):
            if glued.kind == kind:
                score.add(items, list(split.items), split.is_sure)
                score.absent += sum(not _is_listed(item, vocabulary) for item in items)
    return score


def _is_listed(item: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.is_technology(item) or item.lower() in vocabulary.jargon


def report(label: str, score: Score) -> None:
    print(
        f"{label:46} F1 {score.f1:.3f}   items absent {score.absent / score.wanted:4.0%}   "
        f"lists wrong {score.wrong / score.lists:5.1%}, unsure {score.unsure / score.lists:5.1%}, "
        f"both {score.wrong_and_unsure / score.lists:5.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tune", "test"], default="test")
    parser.add_argument("--pages", type=int, default=3000)
    options = parser.parse_args()
    pages = draw_pages(options.half, options.pages)
    shipped, stripped = load_vocabulary(), without_names_in(options.half)
    for label, vocabulary in [("", shipped), (", names removed", stripped)]:
        report(f"Skills, whole pages{label}", measure(pages, vocabulary))
        report(
            f"Skills, a profile's list alone{label}", measure(each_alone(pages, False), vocabulary)
        )
        report(f"Skills, a card alone{label}", measure(each_alone(pages, True), vocabulary))
    report("Languages, whole pages", measure(pages, shipped, "language"))


if __name__ == "__main__":
    main()
