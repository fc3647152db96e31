"""Each repository's pull requests: those that wait now, and the flow by month."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection

_LISTED = 200


class WaitingRequest(BaseModel):
    """A row of `waiting_requests`."""

    number: int
    title: str | None
    contributor_id: int | None
    name: str | None
    waits_for: str
    days_waiting: int


class RequestMonth(BaseModel):
    """A row of `review_flow`."""

    month: date
    opened: int
    merged: int
    median_hours_to_first_review: float | None


class Requests(BaseModel):
    waiting: list[WaitingRequest]  # People's that nobody has reviewed, the longest first.
    months: list[RequestMonth]


_SECTIONS = {
    "waiting": f"""
        from waiting_requests where waits_for != 'decision' and is_bot is not true and {{chosen}}
        qualify row_number() over (partition by repo_id order by days_waiting desc, number)
            <= {_LISTED}
        order by days_waiting desc, number
    """,
    "months": """
        with flow as materialized (from review_flow where {chosen})
        select
            repo_id, month, coalesce(opened, 0) as opened, coalesce(merged, 0) as merged,
            median_hours_to_first_review
        from (
            select repo_id, unnest(generate_series(min(month), max(month), interval 1 month))::date
                as month
            from flow group by repo_id
        )
        left join flow using (repo_id, month) order by month
    """,
}


def requests_in(connection: Connection, repo_ids: Collection[int]) -> dict[int, Requests]:
    found = sections_by(connection, "repo_id", repo_ids, _SECTIONS)
    return {repo_id: Requests.model_validate(own) for repo_id, own in found.items()}
