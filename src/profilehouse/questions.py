"""The commands' questions as functions. Each gives the record that `--format json` prints.

They read the newest warehouse, and never change it. A name that fits nobody, or several, raises
ProfilehouseError. A period's ends are dates, or text such as 2026-Q2.
"""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.location import AnyPath, locate

if TYPE_CHECKING:
    from profilehouse.queries.digest_records import Digest
    from profilehouse.queries.expert import Expert
    from profilehouse.queries.handover import Handover
    from profilehouse.queries.period import Period
    from profilehouse.queries.person import PersonProfile
    from profilehouse.queries.repo_records import RepoProfile
    from profilehouse.queries.reviewers import Reviewer
    from profilehouse.queries.status import Status
    from profilehouse.spans import Span
    from profilehouse.warehouse.connection import Connection

When = date | str | None
Names = str | Iterable[str]


def show(person: str | int, warehouse: AnyPath | None = None) -> PersonProfile:
    """A person's profile, by name, login, e-mail address or id."""
    from profilehouse.queries.person import person_profile
    from profilehouse.queries.search import find_one

    with _opened(warehouse) as connection:
        return person_profile(connection, find_one(connection, str(person)))


def period(
    person: str | int, since: When = None, until: When = None, warehouse: AnyPath | None = None
) -> Period:
    """What a person did in a period, beside the period before."""
    from profilehouse.queries.period import period_of
    from profilehouse.queries.search import find_one

    if not (span := _span(since, until)):
        raise ProfilehouseError("Give `since` or `until`.")
    with _opened(warehouse) as connection:
        return period_of(connection, find_one(connection, str(person)), span)


def repo(name: str, warehouse: AnyPath | None = None) -> RepoProfile:
    """Whom a repository rests on, who knows its parts, and its risks."""
    from profilehouse.queries.repo_names import find_repo
    from profilehouse.queries.repo_profile import repo_profiles

    with _opened(warehouse) as connection:
        (profile,) = repo_profiles(connection, [find_repo(connection, name)]).values()
    return profile


def digest(
    since: When = None,
    until: When = None,
    warehouse: AnyPath | None = None,
    *,
    repos: Names = (),
    teams: Names = (),
    orgs: Names = (),
) -> Digest:
    """What happened in a period, by default the last whole month. `repos` can be patterns."""
    from profilehouse.queries.digest import digest as ask

    span = _span(since or until, until)
    with _opened(warehouse) as connection:
        return ask(connection, span, _listed(repos), _listed(teams), _listed(orgs))


def experts(
    terms: Names = (),
    warehouse: AnyPath | None = None,
    *,
    paths: Names = (),
    repos: Names = (),
    teams: Names = (),
    orgs: Names = (),
    since: When = None,
) -> list[Expert]:
    """The people who know every term, or some paths, the strongest first."""
    from profilehouse.queries.expert_search import search_experts

    span = _span(since, None)
    with _opened(warehouse) as connection:
        where = _listed(paths), _listed(repos), _listed(teams), _listed(orgs)
        month = span.since.replace(day=1) if span else None
        return search_experts(connection, _listed(terms), *where, month).found


def reviewers(
    paths: Names,
    warehouse: AnyPath | None = None,
    *,
    repos: Names = (),
    author: str | int | None = None,
    limit: int = 3,
) -> list[Reviewer]:
    """Who should review a change to these paths, and then somebody who could learn the area."""
    from profilehouse.queries.reviewers import reviewers_for

    with _opened(warehouse) as connection:
        typed = None if author is None else str(author)
        return reviewers_for(connection, _listed(paths), _listed(repos), typed, limit)


def handover(people: str | int | Iterable[str | int], warehouse: AnyPath | None = None) -> Handover:
    """What is lost if these people leave, and who could take each part."""
    from profilehouse.queries.handover import handover as ask
    from profilehouse.queries.search import find_one

    listed = [people] if isinstance(people, str | int) else people
    with _opened(warehouse) as connection:
        return ask(connection, {find_one(connection, str(person)) for person in listed})


def status(warehouse: AnyPath | None = None) -> Status:
    """What is in the warehouse, and how its last runs went."""
    from profilehouse.queries.status import read_status

    return read_status(locate(warehouse))


def _opened(warehouse: AnyPath | None) -> Connection:
    from profilehouse.queries.search import open_for_answers

    return open_for_answers(locate(warehouse), "sentences")


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _span(since: When, until: When) -> Span | None:
    from profilehouse.spans import span_between, span_of

    def read(when: When) -> Span | None:
        return span_of(when if isinstance(when, str) else when.isoformat()[:10]) if when else None

    try:
        return span_between(read(since), read(until))
    except ValueError as error:
        raise ProfilehouseError(str(error)) from None
