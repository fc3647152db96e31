"""Names, organizations and repositories, each computed from its number alone."""

from functools import lru_cache
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from profilehouse.demo.vocabulary import (
    BOTS,
    CULTURES,
    FIELDS,
    ORGANIZATION_ENDS,
    ORGANIZATION_STARTS,
    PROJECTS,
    Field,
    pick,
    pick_skewed,
)

_PLAIN_NAMES = tuple(
    (first, last, families) for given, families in CULTURES for first in given for last in families
)
# A prime stride visits every name once before any comes again.
_STRIDE = 7919
_PEOPLE_PER_BOT = 75
_PEOPLE_PER_NAMESAKE = 40
_PEOPLE_PER_REPO = 6
_REPOS_PER_FORK = 4


class Organization(NamedTuple):
    login: str
    domain: str
    size: int


class Repo(NamedTuple):
    name: str
    languages: tuple[str, ...]
    organization: Organization | None = None
    upstream: "Repo | None" = None


def seeded(*key: object) -> Random:
    """A stream of its own for each thing, so that nothing depends on what was drawn before."""
    return Random(repr(key))


def is_bot(number: int) -> bool:
    return number % _PEOPLE_PER_BOT == 23


def name_of(seed: int, number: int) -> str:
    """Distinct for each number below a million, except for the namesakes made on purpose."""
    if is_bot(number):
        series, index = divmod(number // _PEOPLE_PER_BOT, len(BOTS))
        return f"{_project_word(series - 1)}-{BOTS[index]}" if series else BOTS[index]
    if number % _PEOPLE_PER_NAMESAKE == _PEOPLE_PER_NAMESAKE - 1:
        number -= 7
    series, index = divmod(number, len(_PLAIN_NAMES))
    given, family, families = _PLAIN_NAMES[(index * _STRIDE + seed * 613) % len(_PLAIN_NAMES)]
    second_family, initial = divmod(series, len(ascii_uppercase) + 1)
    if initial:
        given = f"{given} {ascii_uppercase[initial - 1]}."
    if second_family:
        family = f"{family}-{families[second_family % len(families)]}"
    return _styled(given, family, number)


def _styled(given: str, family: str, number: int) -> str:
    if number % 17 == 5:
        return f"{given}-{family}".lower().replace(" ", "").replace(".", "")
    return f"{family}, {given}" if number % 53 == 11 else f"{given} {family}"


def pick_organization(rng: Random, seed: int, population: int) -> Organization:
    return _organization(seed, pick_skewed(rng, range(4 + int(population**0.5) // 2)))


def pick_repo(rng: Random, seed: int, field: Field, population: int) -> Repo:
    """A few repositories draw most people; the long tail rests on one or two."""
    repos_in_field = 2 + population // (_PEOPLE_PER_REPO * len(FIELDS))
    return _repo(seed, field, pick_skewed(rng, range(repos_in_field)), population)


def personal_repo(rng: Random, number: int, field: Field) -> Repo:
    name = f"{pick(rng, PROJECTS)}{number}/{pick(rng, PROJECTS)}-{pick(rng, PROJECTS)}"
    return Repo(name, _pick_languages(rng, field))


@lru_cache(maxsize=4096)
def _organization(seed: int, number: int) -> Organization:
    series, index = divmod(number, len(ORGANIZATION_STARTS) * len(ORGANIZATION_ENDS))
    lap, start = divmod(index, len(ORGANIZATION_STARTS))
    end = ORGANIZATION_ENDS[(start * 5 + lap) % len(ORGANIZATION_ENDS)]
    login = ORGANIZATION_STARTS[(start + seed) % len(ORGANIZATION_STARTS)] + end
    login += str(series + 1) if series else ""
    size = 12 + int(seeded(seed, "organization", number).uniform(2000, 5000) / (number + 1))
    return Organization(login, f"{login}.example", size)


@lru_cache(maxsize=2**16)
def _repo(seed: int, field: Field, rank: int, population: int) -> Repo:
    number = rank * len(FIELDS) + FIELDS.index(field)
    rng = seeded(seed, "repo", number)
    owner = pick_organization(rng, seed, population)
    if rank % _REPOS_PER_FORK == 2 and rng.random() < 0.5:
        upstream = _repo(seed, field, rank - 2, population)
        name = f"{owner.login.title()}-OSS/{upstream.name.partition('/')[2]}"
        return Repo(name, upstream.languages, owner, upstream)
    project = _project_word(number, seed)
    if rng.random() < 0.7:
        project += f"-{pick(rng, field.suffixes)}"
    return Repo(f"{owner.login}/{project}", _pick_languages(rng, field), owner)


def _project_word(number: int, seed: int = 0) -> str:
    series, index = divmod(number, len(PROJECTS))
    word = PROJECTS[(index * _STRIDE + seed) % len(PROJECTS)]
    return f"{_project_word(series - 1)}-{word}" if series else word


def _pick_languages(rng: Random, field: Field) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pick_skewed(rng, field.languages) for _ in range(5)))
