"""Everything that a person's page shows, for one person or for many thousands."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from typing import Any

from profilehouse.queries.profile_records import ActivityMonth, Contributor, Profile
from profilehouse.queries.sections import Record, Sections, sections_by
from profilehouse.warehouse.connection import Connection, column_of

_BATCH = 5000

_SECTIONS = {
    "person": """
        from contributors inner join fact_person_status using (contributor_id) where {chosen}
    """,
    "scores": "from fact_quality where {chosen}",
    "activity": """
        select contributor_id, month, months.commits, months.features, months.agent_commits
        from contributor_activity as months inner join dim_contributor using (contributor_id)
        where (source = 'page' or month >= coalesce(first_month, month)) and {chosen}
            and {is_charted}
        order by month
    """,
    "history": """
        select contributor_id, month, commits, features, narrative, narrative_model, agent_commits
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
_SOON_AFTER = """
    (source = 'page' or month <= (
        select max(own.month) + interval {months:d} month from fact_contributor_month as own
        where own.contributor_id = months.contributor_id having count(*) > 1
    ))
"""
_PAGE_RANGE = """
    select min(month), max(month) from fact_contributor_month
    semi join (from dim_month where is_seen_by_pages) using (month)
    where contributor_id in (select contributor_id from dim_contributor where source = 'page')
"""

_Lists = dict[tuple[int | None, str], list[Record]]


def profile_of(connection: Connection, contributor_id: int) -> Profile | None:
    return next(profiles_of(connection, [contributor_id]), None)


def profiles_of(
    connection: Connection, ids: Iterable[int] | None = None, months_after: int | None = None
) -> Iterator[Profile]:
    """In the order of their ids, a batch at a time. Without ids, everyone, bots included.

    With `months_after`, an activity from git ends that long after their last commit, and
    somebody with only one month has none.
    """
    is_charted = "true" if months_after is None else _SOON_AFTER.format(months=months_after)
    queries = _SECTIONS | {"activity": _SECTIONS["activity"].replace("{is_charted}", is_charted)}
    if ids is None:
        ids = column_of(connection, "select contributor_id from dim_contributor")
    page_range = connection.execute(_PAGE_RANGE).fetchall()[0]
    waiting = iter(sorted(set(ids)))
    while batch := list(islice(waiting, _BATCH)):
        found = sections_by(connection, "contributor_id", batch, queries).values()
        yield from (_assembled(own, page_range) for own in found if own["person"])


def _assembled(own: Sections, page_range: tuple[Any, ...]) -> Profile:
    person = Contributor(**own["person"][0])
    lists = _lists(own["lists"], is_from_git=person.source != "page")
    scores = next(iter(own["scores"]), None)
    unlisted: list[Record] | None = [] if person.has_skills else None
    parts = {
        "person": person,
        "activity": _charted(person, [ActivityMonth(**row) for row in own["activity"]], page_range),
        "scores": scores and {key: scores[key] for key in scores if key != "contributor_id"},
        "languages": lists.get((None, "language"), unlisted),
        "skills": lists.get((None, "skill"), unlisted),
        "cards": [_card(row, lists) for row in own["cards"]],
        "members": [row["member_name"] for row in own["members"]],
        "is_cut": bool(own["cut"]),
    }
    return Profile.model_validate(own | parts)


def _lists(rows: list[Record], *, is_from_git: bool) -> _Lists:
    """By repository and kind. The profile's own lists have no repository."""
    lists: _Lists = {}
    for row in rows:
        lists.setdefault((row["repo_id"], row["kind"]), []).append(row)
    if is_from_git:
        for kind in ("language", "skill"):
            lists[None, kind] = [*{r["skill"]: r for r in rows if r["kind"] == kind}.values()]
    return lists


def _card(row: Record, lists: _Lists) -> Record:
    languages, skills = (lists.get((row["repo_id"], kind)) for kind in ("language", "skill"))
    if row["source"] != "page":
        languages, skills = languages or [], skills or []
    elif skills:  # A card lists its languages first, so they were not cut.
        languages = languages or []
    return row | {"languages": languages, "skills": skills}


def _charted(
    person: Contributor, months: list[ActivityMonth], page_range: tuple[Any, ...]
) -> list[ActivityMonth]:
    """Neither a long git history nor a page's stray old month may stretch a chart."""
    if person.source != "page":
        return list(dropwhile(lambda month: not (month.commits or month.agent_commits), months))
    first_month, last_month = page_range
    return [
        month
        for month in months
        if first_month and first_month <= month.month
        if month.commits is not None or month.month <= last_month
    ]
