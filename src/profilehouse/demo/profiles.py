"""Invented people, as their profile pages would show them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import chain
from random import Random
from typing import NamedTuple

from profilehouse.demo.careers import Career, Stint, Work, invent_career, work_seen
from profilehouse.demo.prose import write_narrative, write_summary
from profilehouse.demo.world import name_of, seeded

PROFILE_SKILL_CAP, PROFILE_LANGUAGE_CAP = 15, 10
CARD_SKILL_CAP, CARD_LANGUAGE_CAP = 6, 8
MEMBERS_SHOWN = 9


@dataclass(frozen=True)
class InventedMonth:
    month: date
    commits: int
    features: int
    narrative: str


@dataclass(frozen=True)
class InventedCard:
    repo: str
    first_month: date
    last_month: date
    active_months: int
    languages: tuple[str, ...]
    skills: tuple[str, ...]


@dataclass(frozen=True)
class InventedProfile:
    """One capture of a person. What the page does not show is None."""

    name: str
    summary: str
    commits: int
    features: int
    bugs: int
    feature_pct: int
    lines_of_code: int
    active_months: int
    network_size: int | None
    organization: str | None
    organization_size: int | None
    shared_repo_size: int | None
    members: tuple[str, ...]
    months: tuple[InventedMonth, ...]  # Newest first.
    scores: dict[str, float]
    languages: tuple[str, ...]
    skills: tuple[str, ...]
    cards: tuple[InventedCard, ...]
    # Where a network has both headings, the members stand under one of them.
    members_are_colleagues: bool = False


class _Network(NamedTuple):
    network_size: int | None = None
    organization: str | None = None
    organization_size: int | None = None
    shared_repo_size: int | None = None
    members: tuple[str, ...] = ()
    members_are_colleagues: bool = False


def invent_profile(
    seed: int, number: int, population: int = 300, weeks_later: int = 0
) -> InventedProfile:
    """Person `number` of a world of `population`, captured some weeks after a fixed start."""
    if min(number, weeks_later) < 0 or population < 1:
        raise ValueError("number and weeks_later cannot be negative, and a world needs people")
    rng = seeded(seed, "person", number)
    name, career = name_of(seed, number), invent_career(rng, seed, number, population)
    network = _invent_network(rng, seed, career, population, weeks_later)
    scores, prose_seed = _invent_scores(rng, weeks_later), rng.getrandbits(48)
    history = list(work_seen(career, rng, weeks_later))
    stints = [stint for work in history for stint in work.stints]
    cards, skills = _cards(history), _sorted_union(stint.skills for stint in stints)
    features, bugs = sum(work.features for work in history), sum(work.bugs for work in history)
    repos, summary_rng = [card.repo for card in cards], seeded(prose_seed, weeks_later)
    return InventedProfile(
        name=name,
        summary=write_summary(summary_rng, career.field, name, repos, skills, len(history)),
        commits=sum(work.commits for work in history),
        features=features,
        bugs=bugs,
        feature_pct=_percent_half_up(features, features + bugs),
        lines_of_code=career.lines_at_start + sum(work.lines for work in history),
        active_months=len(history),
        months=tuple(_month(prose_seed, career, work) for work in reversed(history)),
        scores=scores,
        languages=_sorted_union(stint.languages for stint in stints)[:PROFILE_LANGUAGE_CAP],
        skills=skills[:PROFILE_SKILL_CAP],
        cards=cards,
        **network._asdict(),
    )


def _percent_half_up(part: int, whole: int) -> int:
    return (200 * part + whole) // (2 * whole)


def _month(prose_seed: int, career: Career, work: Work) -> InventedMonth:
    # A narrative is written again only when its month gains commits.
    rng = Random(prose_seed << 40 | work.month.toordinal() << 20 | work.commits)
    narrative = write_narrative(rng, career.field, work)
    return InventedMonth(work.month, work.commits, work.features, narrative)


def _cards(history: list[Work]) -> tuple[InventedCard, ...]:
    stints: dict[str, dict[date, Stint]] = defaultdict(dict)
    for work in history:
        for stint in work.stints:
            stints[stint.repo][work.month] = stint
    cards = (_card(repo, by_month) for repo, by_month in stints.items())
    return tuple(sorted(cards, key=lambda card: -card.active_months))


def _card(repo: str, by_month: dict[date, Stint]) -> InventedCard:
    languages = _runs(stint.languages for stint in by_month.values())[:CARD_LANGUAGE_CAP]
    skills = _runs(stint.skills for stint in by_month.values())[:CARD_SKILL_CAP]
    return InventedCard(repo, min(by_month), max(by_month), len(by_month), languages, skills)


def _runs(lists: Iterable[list[str]]) -> tuple[str, ...]:
    """Each month adds a sorted run of what is new."""
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _sorted_union(lists: Iterable[list[str]]) -> tuple[str, ...]:
    return tuple(sorted(set(chain.from_iterable(lists))))


def _invent_scores(rng: Random, weeks_later: int) -> dict[str, float]:
    level = rng.gauss(0, 4) + rng.uniform(-0.4, 0.4) * (weeks_later // 4)
    means = {"correctness": 92, "maintainability": 87, "architecture": 86, "performance": 83}
    scores = {name: _score(rng.gauss(mean + level, 3.5)) for name, mean in means.items()}
    uses_ai = rng.random() < 0.55
    return scores | {"ai_usage": _score(20 + uses_ai * rng.expovariate(1 / 16))}


def _score(value: float) -> float:
    return round(min(max(value, 20), 100) * 5) / 5


def _invent_network(
    rng: Random, seed: int, career: Career, population: int, weeks_later: int
) -> _Network:
    form, shared = rng.random(), 9 + int(rng.lognormvariate(4, 1.2)) + weeks_later // 3
    _, domain, colleagues = career.organization
    if form < 0.25:
        return _Network()
    if form < 0.42:
        return _Network(colleagues + shared)
    members = tuple(name_of(seed, rng.randrange(population)) for _ in range(MEMBERS_SHOWN))
    if form < 0.48:
        return _Network(shared, None, None, shared, members)
    if form < 0.62:
        return _Network(colleagues, domain, colleagues, None, members, True)
    return _Network(colleagues + shared, domain, colleagues, shared, members, form < 0.8)
