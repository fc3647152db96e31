"""How pull requests flow in a repository, and a person's part in them. Recent is 12 months."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection


class Flow(BaseModel):
    """A row of `review_flow_by_group`."""

    grouped_by: str
    group_name: str | None
    opened: int
    responded: int
    reviewed: int
    waiting_for_review: int
    merged: int
    landed_otherwise: int
    declined: int
    closure_ratio: float | None
    median_hours_to_first_response: float | None
    p90_hours_to_first_response: float | None
    median_hours_to_first_review: float | None
    p90_hours_to_first_review: float | None
    median_hours_to_merge: float | None
    p90_hours_to_merge: float | None
    merged_unreviewed_pct: float | None
    self_merged_pct: float | None


class Waiting(BaseModel):
    """People's requests that are ready and that nobody has reviewed, however old."""

    requests: int
    unanswered: int
    median_days: float
    most_days: int


class Reviewer(BaseModel):
    """A row of `review_load`."""

    contributor_id: int
    name: str
    recent_reviews: int
    reviews_pct: float


class Issues(BaseModel):
    """People's issues. All but `open_now` are of those that were opened recently."""

    open_now: int
    opened: int
    unanswered: int
    median_hours_to_first_response: float | None


class RepoReviews(BaseModel):
    forge_read_on: date
    is_forge_complete: bool
    recent: Flow | None  # None if no request was opened or ended.
    newcomers: Flow | None
    groups: list[Flow]  # Recent ones, by size, team, newcomer and AI use.
    waiting: Waiting | None
    reviewers: list[Reviewer]  # The busiest first.
    issues: Issues | None


class ForgeWork(BaseModel):
    """What a person did on one repository's forge. It has no waits, on purpose."""

    repo_id: int
    repo: str
    is_forge_complete: bool
    opened_requests: int
    landed_requests: int
    reviews: int  # Others' requests, each counted once.
    recent_reviews: int
    reviews_pct: float | None
    merged_requests: int
    opened_issues: int


_OF_REPOS = {
    "reading": "from fact_forge_reading where {chosen}",
    "groups": """
        from review_flow_by_group where period = 'recent' and {chosen}
        order by grouped_by, group_name
    """,
    "waiting": """
        select
            repo_id, waiting_for_review as requests, waiting_for_response as unanswered,
            median_days_waiting as median_days, most_days_waiting as most_days
        from review_flow_by_group
        where period = 'all' and grouped_by = 'all' and waiting_for_review > 0 and {chosen}
    """,
    "reviewers": """
        from review_load where recent_reviews > 0 and {chosen} order by recent_reviews desc, name
    """,
    "issues": """
        select
            repo_id,
            count(*) filter (state = 'open') as open_now,
            count(*) filter (opened_at >= recent_since) as opened,
            count(*) filter (opened_at >= recent_since and first_response_at is null) as unanswered,
            median(hours_to_first_response) filter (opened_at >= recent_since)
                as median_hours_to_first_response
        from fact_issue inner join fact_forge_reading using (repo_id)
        where not is_automated and {chosen} group by repo_id
    """,
}
_OF_PEOPLE = """
    with parts as (
        select repo_id, contributor_id, 'opened' as part, is_landed from fact_pull_request
        union all select repo_id, merged_by_id, 'merged', null from fact_pull_request
        union all select repo_id, contributor_id, 'asked', null from fact_issue
    ),
    counts as (
        select
            repo_id, contributor_id,
            count(*) filter (part = 'opened') as opened_requests,
            count(*) filter (is_landed) as landed_requests,
            count(*) filter (part = 'merged') as merged_requests,
            count(*) filter (part = 'asked') as opened_issues
        from parts where {chosen} group by all
    ),
    reviewing as (
        select repo_id, contributor_id, reviews, recent_reviews, reviews_pct
        from review_load where {chosen}
    )
    select
        contributor_id, repo_id, repo, is_forge_complete, reviews_pct,
        coalesce(columns('_requests$|_issues$|reviews$'), 0)
    from (from counts full join reviewing using (repo_id, contributor_id))
    inner join (select repo_id, repo from dim_repo) using (repo_id)
    inner join fact_forge_reading using (repo_id)
    order by recent_reviews desc nulls last, opened_requests desc nulls last, repo
"""


def reviews_in(connection: Connection, repo_ids: Collection[int]) -> dict[int, RepoReviews | None]:
    """None for a repository whose forge was not read."""
    found: dict[int, RepoReviews | None] = dict.fromkeys(repo_ids)
    for repo_id, own in sections_by(connection, "repo_id", repo_ids, _OF_REPOS).items():
        flows = {(row["grouped_by"], row["group_name"]): row for row in own["groups"]}
        for reading in own["reading"]:
            found[repo_id] = RepoReviews.model_validate(
                reading
                | {name: next(iter(own[name]), None) for name in ("waiting", "issues")}
                | {"recent": flows.pop(("all", "all"), None), "groups": [*flows.values()]}
                | {"newcomers": flows.get(("newcomer", "newcomer")), "reviewers": own["reviewers"]}
            )
    return found


def forge_work_of(connection: Connection, ids: Collection[int]) -> dict[int, list[ForgeWork]]:
    """A repository whose forge was not read has no record, and neither has one with no part."""
    found = sections_by(connection, "contributor_id", ids, {"work": _OF_PEOPLE})
    return {person: [ForgeWork(**row) for row in own["work"]] for person, own in found.items()}
