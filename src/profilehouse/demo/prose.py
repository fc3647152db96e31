"""Summaries and monthly narratives."""

from collections.abc import Callable, Sequence
from datetime import date
from random import Random

from profilehouse.demo.careers import Work
from profilehouse.demo.vocabulary import SENTENCES, WORDS, Field, pick

# Spelled out, because `strftime` follows the locale.
_MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def month_name(month: date) -> str:
    return _MONTH_NAMES[month.month - 1]


def write_narrative(rng: Random, field: Field, work: Work) -> str:
    slots = _Slots(
        rng,
        topic=field.topics,
        skill=[skill for stint in work.stints for skill in stint.skills],
        repos=[_listed([stint.repo for stint in work.stints])],
        month=[f"{month_name(work.month)} {work.month.year}"],
        iso=[work.month.isoformat()[:7]],
    )
    features, fixes = min(work.features, 3), min(work.bugs, 2)
    upkeep = pick(rng, (0, 1, 1))
    return slots.write(opening=1, feature=features, fix=fixes, upkeep=upkeep, closing=1)


def write_summary(
    rng: Random, field: Field, name: str, repos: Sequence[str], skills: Sequence[str], months: int
) -> str:
    slots = _Slots(
        rng,
        topic=field.topics,
        skill=skills,
        repos=[_listed(repos[:3])],
        who=[name, name.split()[0].rstrip(",")],
        span=["one month" if months == 1 else f"{months} months"],
    )
    return slots.write(summary_opening=1, summary=pick(rng, (3, 4)))


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


class _Slots:
    """Fills each `{slot}` of a sentence with a fresh draw."""

    def __init__(self, rng: Random, **options: Sequence[str]) -> None:
        self.rng = rng
        self._random = rng.random
        self._options = {**WORDS, **options}
        self._last: dict[str, str] = {}

    def __getitem__(self, slot: str) -> str:
        if options := self._options.get(slot):
            index = int(self._random() * len(options))
            # Step aside from the slot's last word, or we would write "safety and safety".
            word = options[index - (options[index] == self._last.get(slot))]
            self._last[slot] = word
            return word
        return _COMPOSED[slot](self)

    def write(self, **counts: int) -> str:
        """So many sentences of each kind, with no pattern twice."""
        patterns = []
        for kind, count in counts.items():
            start = int(self._random() * len(SENTENCES[kind]))
            patterns += [SENTENCES[kind][start - step] for step in range(count)]
        return " ".join(patterns).format_map(self)


def _symbol(slots: _Slots) -> str:
    words = f"{slots['action']} {slots['topic']} {slots['part']}".replace("-", " ")
    if slots.rng.random() < 0.5:
        return words.title().replace(" ", "")
    return words.lower().replace(" ", "_")


def _thing(slots: _Slots) -> str:
    if slots.rng.random() < 0.3:
        return f"the {slots['adjective']} {slots['topic']} {slots['part']}"
    return f"the {slots['topic']} {slots['part']}"


_COMPOSED: dict[str, Callable[[_Slots], str]] = {
    "thing": _thing,
    "Thing": lambda slots: "T" + _thing(slots)[1:],
    "Did": lambda slots: slots["did"].capitalize(),
    "symbol": _symbol,
    "flag": lambda slots: f"--{slots['adjective']}-{slots['topic'].replace(' ', '-')}",
    "hash": lambda slots: f"{slots.rng.getrandbits(160):040x}",
    "short_hash": lambda slots: f"{slots.rng.getrandbits(28):07x}",
    "ticket": lambda slots: str(100 + slots.rng.getrandbits(14)),
    "small": lambda slots: str(2 + slots.rng.getrandbits(3)),
    "percent": lambda slots: str(5 + slots.rng.getrandbits(6)),
}
