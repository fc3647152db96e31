"""Who does a repository's merging, reviewing and releasing."""

from collections.abc import Collection
from typing import Literal, get_args

from pydantic import BaseModel

from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection

Kind = Literal["merges", "reviews", "releases"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Holder(BaseModel):
    contributor_id: int
    name: str
    done: int
    is_active: bool | None
    is_quiet: bool | None


class Duty(BaseModel):
    """Of the last 12 months. A duty that the history does not show has no record."""

    kind: Kind
    total: int
    holders: list[Holder]  # The busiest first.


_SECTIONS = {
    "people": "from repo_people where {chosen} order by name, contributor_id",
    # Also those whose maker is unknown.
    "releases": """
        select repo_id, count(distinct sha) as total
        from fact_release inner join fact_repo_reading using (repo_id)
        where released_at >= recent_since and {chosen} group by repo_id
    """,
}


def duties_in(connection: Connection, repo_ids: Collection[int]) -> dict[int, list[Duty]]:
    duties: dict[int, list[Duty]] = {}
    for repo_id, own in sections_by(connection, "repo_id", repo_ids, _SECTIONS).items():
        duties[repo_id] = []
        for kind in KINDS:
            rows = [row for row in own["people"] if row[f"{kind}_pct"] is not None]
            rows = [row | {"done": row[f"recent_{kind}"]} for row in rows]
            holders = [Holder(**row) for row in rows if row["done"] and row["contributor_id"]]
            if holders:
                total = own[kind][0]["total"] if kind in own else sum(row["done"] for row in rows)
                holders.sort(key=lambda holder: -holder.done)
                duties[repo_id].append(Duty(kind=kind, total=total, holders=holders))
    return duties
