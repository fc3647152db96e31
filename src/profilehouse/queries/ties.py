"""Each person's employers over time, and the people who share the repositories of their page."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection


class Neighbour(BaseModel):
    other_contributor_id: int
    other_name: str


class Job(BaseModel):
    organization: str
    first_month: date
    last_month: date | None


class Ties(BaseModel):
    neighbours: list[Neighbour]  # The six who share the most.
    jobs: list[Job]  # The newest first.


_SECTIONS = {
    "neighbours": """
        select contributor_id, other_contributor_id, other_name, count(*) as repos
        from shared_repos
        where contributor_id in (
            select contributor_id from dim_contributor where source = 'page' and {chosen}
        )
        group by contributor_id, other_contributor_id, other_name
        qualify row_number() over (
            partition by contributor_id order by repos desc, other_name, other_contributor_id
        ) <= 6
        order by repos desc, other_name, other_contributor_id
    """,
    "jobs": """
        select contributor_id, organization, min(first_month) as first_month,
            max(last_month) as last_month
        from affiliations where organization is not null and first_month is not null and {chosen}
        group by all order by last_month desc nulls first, organization
    """,
}


def ties_of(connection: Connection, ids: Collection[int]) -> dict[int, Ties]:
    found = sections_by(connection, "contributor_id", ids, _SECTIONS)
    return {person: Ties.model_validate(own) for person, own in found.items()}
