"""What a person does month by month, and how much of it a capture in a given week can see."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from profilehouse.demo import vocabulary, world
from profilehouse.demo.vocabulary import Field, pick, pick_skewed
from profilehouse.demo.world import Organization, Repo

FIRST_CAPTURE = date(2026, 4, 1)
_FIRST_MONTH = date(2024, 12, 1)
_MONTHS_BEFORE_FIRST_CAPTURE = 16
_NEVER = 10**6


class Career(NamedTuple):
    """What stays the same in every capture of a person. Months count from the world's first."""

    field: Field
    organization: Organization
    repos: tuple[Repo, ...]
    skills: tuple[str, ...]
    first_month: int
    last_month: int
    regularity: float
    pace: float
    fix_share: float
    lines_at_start: int


class Stint(NamedTuple):
    """One month in one repository. Its lists are sorted."""

    repo: str
    languages: list[str]
    skills: list[str]


class Work(NamedTuple):
    month: date
    commits: int
    features: int
    bugs: int
    lines: int
    stints: list[Stint]


def invent_career(rng: Random, seed: int, number: int, population: int) -> Career:
    field = pick(rng, vocabulary.FIELDS)
    repos = _pick_repos(rng, seed, number, field, population)
    employer = repos[0].organization if rng.random() < 0.55 else None
    first_month = 0 if rng.random() < 0.4 else rng.randrange(1, _MONTHS_BEFORE_FIRST_CAPTURE)
    is_bot = world.is_bot(number)
    return Career(
        field=field,
        organization=employer or world.pick_organization(rng, seed, population),
        repos=repos,
        skills=tuple(_invent_skill(rng, field) for _ in range(rng.randint(6, 24))),
        first_month=first_month,
        last_month=first_month + int(rng.expovariate(1 / 6)) if rng.random() < 0.4 else _NEVER,
        regularity=1 if is_bot else rng.uniform(0.3, 1.1),
        pace=45 if is_bot else rng.lognormvariate(1.2, 0.9),
        fix_share=rng.betavariate(2, 4),
        lines_at_start=_bulk_change(rng),
    )


def work_seen(career: Career, rng: Random, weeks_later: int) -> Iterator[Work]:
    """Oldest first. No draw depends on the week, so every capture sees the same past."""
    today = FIRST_CAPTURE + timedelta(weeks=weeks_later)
    for index in range(career.first_month, career.last_month + 1):
        month, is_first = _month(index), index == career.first_month
        if month >= today:
            return
        if not is_first and rng.random() > career.regularity:
            continue
        work = _invent_work(rng, career, month)
        share = min((today - month).days / (_month(index + 1) - month).days, 1)
        # The site indexes some months late, wholly or in part.
        if not is_first and rng.random() < 0.06:
            indexed_in_week, share_before = rng.randint(1, 30), pick(rng, (0, 0.5))
            share = min(share, share_before) if weeks_later < indexed_in_week else share
        if commits := int(work.commits * share):
            yield _part_of(work, commits)


def _month(index: int) -> date:
    years, month = divmod(_FIRST_MONTH.month - 1 + index, 12)
    return date(_FIRST_MONTH.year + years, month + 1, 1)


def _pick_repos(
    rng: Random, seed: int, number: int, field: Field, population: int
) -> tuple[Repo, ...]:
    count = pick(rng, (1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 6))
    repos = [world.pick_repo(rng, seed, field, population) for _ in range(count)]
    if repos[0].upstream and rng.random() < 0.7:
        repos.append(repos[0].upstream)
    if rng.random() < 0.1:
        repos.append(world.pick_repo(rng, seed, pick(rng, vocabulary.FIELDS), population))
    if rng.random() < 0.06:
        repos[-1] = world.personal_repo(rng, number, field)
    return tuple({repo.name: repo for repo in repos}.values())


def _bulk_change(rng: Random) -> int:
    """A few people once deleted or imported a whole tree of generated code."""
    chance = rng.random()
    if chance < 0.025:
        return -rng.randint(20_000, 250_000)
    return rng.randint(200_000, 1_400_000) if chance > 0.98 else 0


def _invent_skill(rng: Random, field: Field) -> str:
    kind = rng.random()
    if kind < 0.3:
        return pick_skewed(rng, field.products) if kind < 0.1 else pick(rng, field.products)
    if kind < 0.36:
        return pick_skewed(rng, vocabulary.COMMON_PRODUCTS)
    if kind < 0.58:
        return _recased(rng, pick(rng, field.practices))
    if kind < 0.8:
        return _recased(rng, pick(rng, vocabulary.COMMON_PRACTICES))
    subject = pick(rng, field.topics if kind < 0.95 else field.products)
    activity = pick(rng, vocabulary.ACTIVITIES)
    if kind >= 0.95:
        return f"{subject} {_recased(rng, activity)}"
    return _recased(rng, f"{subject} {activity}")


def _recased(rng: Random, phrase: str) -> str:
    style = rng.random()
    if style < 0.62:
        return " ".join(
            word if word in ("and", "as") else word[0].upper() + word[1:] for word in phrase.split()
        )
    return phrase if style < 0.92 else phrase[0].upper() + phrase[1:]


def _invent_work(rng: Random, career: Career, month: date) -> Work:
    commits = 1 + int(career.pace * rng.expovariate(1))
    pieces = 1 + int(rng.random() * commits**0.7)
    bugs = sum(rng.random() < career.fix_share for _ in range(pieces))
    lines = int(commits * rng.lognormvariate(3.8, 1.2)) if rng.random() < 0.97 else 0
    repos = [pick_skewed(rng, career.repos)]
    if commits > 1 and rng.random() < 0.35:
        repos.append(repos[0].upstream or pick(rng, career.repos))
    stints = [_invent_stint(rng, career, repo) for repo in dict.fromkeys(repos)]
    return Work(month, commits, pieces - bugs, bugs, lines, stints)


def _invent_stint(rng: Random, career: Career, repo: Repo) -> Stint:
    languages = {repo.languages[0], pick_skewed(rng, repo.languages)}
    while rng.random() < 0.3:
        languages.add(pick_skewed(rng, vocabulary.SIDE_LANGUAGES))
    skills = {pick(rng, career.skills) for _ in range(pick(rng, (2, 3, 4, 5, 6)))}
    return Stint(repo.name, sorted(languages), sorted(skills))


def _part_of(work: Work, commits: int) -> Work:
    if commits == work.commits:
        return work
    features, bugs, lines = (
        total * commits // work.commits for total in (work.features, work.bugs, work.lines)
    )
    return Work(work.month, commits, features, bugs, lines, work.stints[:commits])
