"""Everything that a person's page shows, for one person or for many thousands.

None always means unknown: a section that a cut page lacks is None, never an empty list.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import dropwhile, islice
from typing import Any, NamedTuple

from profilehouse.queries.sections import Record, chosen_ids
from profilehouse.warehouse.connection import Connection, column_of, records_of

_BATCH = 5000


class ActivityMonth(NamedTuple):
    month: date
    commits: int | None  # 0 if it was quiet, None if no capture could have seen it.
    features: int | None
    agent_commits: int | None = None


class WorkMonth(NamedTuple):
    month: date
    commits: int | None
    features: int | None
    narrative: str | None
    agent_commits: int | None = None


class Skill(NamedTuple):
    skill: str
    canonical_skill: str


class RepoCard(NamedTuple):
    repo_id: int
    repo: str
    source: str
    first_month: date | None
    last_month: date | None
    active_months: int | None
    languages: list[Skill] | None
    skills: list[Skill] | None


@dataclass(frozen=True)
class Profile:
    person: Record  # The person's row of `contributors`.
    activity: list[ActivityMonth]  # Oldest first, with no month left out.
    history: list[WorkMonth]  # Active months, newest first.
    scores: dict[str, float | None] | None  # By column of `quality_metrics`.
    languages: list[Skill] | None  # The profile's own lists; from git, all that the files show.
    skills: list[Skill] | None
    cards: list[RepoCard]  # Newest first. Some may be missing unless person["has_all_repos"].
    members: list[str | None]  # Bare names; None for one who was forgotten.
    mentions: list[tuple[int | None, str]]  # repo_id and repo, named only in the prose.
    is_cut: bool = False  # Each copy of their latest page stops short, if only in its last list.


# The first column of each is the person's id, and {chosen} narrows it to a batch of people.
_SECTIONS = {
    "activity": """
        select contributor_id, month, months.commits, months.features, months.agent_commits
        from contributor_activity as months inner join dim_contributor using (contributor_id)
        where (source = 'page' or month >= coalesce(first_month, month)) and {chosen}
        order by month
    """,
    "history": """
        select contributor_id, month, commits, features, narrative, agent_commits
        from commits_per_month where {chosen} order by month desc
    """,
    "cards": """
        select contributor_id, repo_id, repo, source, first_month, last_month, active_months
        from contributor_repos
        where {chosen} order by last_month desc nulls last, active_months desc nulls last, repo
    """,
    "lists": """
        select contributor_id, repo_id, kind, skill, canonical_skill
        from (from bridge_repo_skill union all by name from bridge_contributor_skill)
        inner join dim_skill using (skill_id)
        where {chosen} order by skill
    """,
    "members": """
        select contributor_id, member_name from bridge_network_member
        where {chosen} order by position
    """,
    "mentions": """
        select contributor_id, repo_id, repo from bridge_repo_mention where {chosen} order by repo
    """,
    "cut": """
        select contributor_id from bridge_contributor_capture
        semi join dim_contributor using (contributor_id, source, commits)
        where source = 'page' and {chosen} group by contributor_id having not bool_or(is_complete)
    """,
}
_PAGE_RANGE = """
    select min(month), max(month) from fact_contributor_month
    semi join (from dim_month where is_seen_by_pages) using (month)
    where contributor_id in (select contributor_id from dim_contributor where source = 'page')
"""

_Rows = list[tuple[Any, ...]]


def profile_of(connection: Connection, contributor_id: int) -> Profile | None:
    return next(profiles_of(connection, [contributor_id]), None)


def profiles_of(connection: Connection, ids: Iterable[int] | None = None) -> Iterator[Profile]:
    """In the order of their ids, a batch at a time. Without ids, everyone, bots included."""
    if ids is None:
        ids = column_of(connection, "select contributor_id from dim_contributor")
    page_range = connection.execute(_PAGE_RANGE).fetchall()[0]
    waiting = iter(sorted(set(ids)))
    while batch := list(islice(waiting, _BATCH)):
        yield from _batch_of(connection, batch, page_range)


def _batch_of(
    connection: Connection, ids: list[int], page_range: tuple[Any, ...]
) -> Iterator[Profile]:
    chosen = chosen_ids("contributor_id", ids)
    sections = {
        name: _by_person(connection, query.format(chosen=chosen))
        for name, query in _SECTIONS.items()
    }
    scored = records_of(connection, f"from fact_quality where {chosen}")
    scores = {row.pop("contributor_id"): row for row in scored}
    for person in records_of(connection, f"from contributors where {chosen} order by 1"):
        own = {name: rows[person["contributor_id"]] for name, rows in sections.items()}
        yield _assembled(person, own, scores.get(person["contributor_id"]), page_range)


def _by_person(connection: Connection, query: str) -> defaultdict[int, _Rows]:
    found: defaultdict[int, _Rows] = defaultdict(list)
    for row in connection.execute(query).fetchall():
        found[row[0]].append(row[1:])
    return found


def _assembled(
    person: Record, own: dict[str, _Rows], scores: Record | None, page_range: tuple[Any, ...]
) -> Profile:
    lists = _lists(own["lists"], is_from_git=person["source"] == "git")
    return Profile(
        person=person,
        activity=_charted(person, [ActivityMonth(*row) for row in own["activity"]], page_range),
        history=[WorkMonth(*row) for row in own["history"]],
        scores=scores,
        languages=lists.get((None, "language"), [] if person["has_skills"] else None),
        skills=lists.get((None, "skill"), [] if person["has_skills"] else None),
        cards=[_card(row, lists) for row in own["cards"]],
        members=[name for (name,) in own["members"]],
        mentions=own["mentions"],
        is_cut=bool(own["cut"]),
    )


_Lists = dict[tuple[int | None, str], list[Skill]]


def _lists(rows: _Rows, *, is_from_git: bool) -> _Lists:
    """By repository and kind. The profile's own lists have no repository."""
    lists: _Lists = {}
    for repo_id, kind, skill, canonical_skill in rows:
        lists.setdefault((repo_id, kind), []).append(Skill(skill, canonical_skill))
    if is_from_git:
        for kind in ("language", "skill"):
            lists[None, kind] = sorted({Skill(*row[2:]) for row in rows if row[1] == kind})
    return lists


def _card(row: tuple[Any, ...], lists: _Lists) -> RepoCard:
    repo_id, _, source, *_ = row
    languages, skills = (lists.get((repo_id, kind)) for kind in ("language", "skill"))
    if source == "git":
        languages, skills = languages or [], skills or []
    elif skills:  # A card lists its languages first, so they were not cut.
        languages = languages or []
    return RepoCard._make((*row, languages, skills))


def _charted(
    person: Record, months: list[ActivityMonth], page_range: tuple[Any, ...]
) -> list[ActivityMonth]:
    """Neither a long git history nor a page's stray old month may stretch a chart."""
    if person["source"] == "git":
        return list(dropwhile(lambda month: not (month.commits or month.agent_commits), months))
    first_month, last_month = page_range
    return [
        month
        for month in months
        if first_month and first_month <= month.month
        if month.commits is not None or month.month <= last_month
    ]
