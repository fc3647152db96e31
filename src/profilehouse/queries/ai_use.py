"""How much of people's work declares an AI tool, who does that work, and how it fares."""

from collections.abc import Collection
from datetime import date
from typing import Literal

from pydantic import BaseModel

from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection, records_of


class AiShare(BaseModel):
    """Of the credited commits of the last 12 months."""

    commits: int
    ai_commits: int
    agent_commits: int  # Those of the ai_commits that a tool authored.
    recent_pct: float | None
    earlier_pct: float | None  # Of the 12 months before.


class RepoShare(AiShare):
    repo_id: int
    repo: str
    is_dormant: bool | None  # Its 12 months end at its last work.


class PersonShare(AiShare):
    contributor_id: int
    name: str
    main_tool: str


class Tool(BaseModel):
    tool: str
    commits: int


class AiMonth(BaseModel):
    month: date
    commits: int
    assisted_pct: float | None
    authored_pct: float | None


class AiWork(BaseModel):
    """All but `repos` leave out copies, and all but `repos` and `months` dormant repositories."""

    total: AiShare
    repos: list[RepoShare]
    people: list[PersonShare]  # Those with any, the most first.
    tools: list[Tool]
    months: list[AiMonth]  # From half a year before the first use. Empty if there is none.


class Comparison(BaseModel):
    """A row of `quality_by_ai_use`. Without a finding, the values differ by no more than chance."""

    measure: str
    ai_commits: int
    ai_value: float | None
    other_commits: int
    other_value: float | None
    finding: Literal["higher", "lower"] | None


_COMMITS = """
    with dated as (
        select
            repo_id, repo, credited_id, is_counted, is_dormant, month, ai_role,
            coalesce(ai_tool, 'Unnamed tool') as tool,
            coalesce(day, month) >= recent_since as is_recent,
            not is_recent and coalesce(day, month) >= recent_since - interval 1 year as is_earlier
        from fact_commit inner join dim_repo using (repo_id)
        left join fact_repo_reading using (repo_id)
        where month is not null and not is_automated
    ),
    live as (from dated where is_counted and is_dormant is not true)
"""
_SHARES = """
    count(*) filter (is_recent) as commits,
    count(ai_role) filter (is_recent) as ai_commits,
    count(*) filter (is_recent and ai_role = 'authored') as agent_commits,
    100 * avg((ai_role is not null)::int) filter (is_recent) as recent_pct,
    100 * avg((ai_role is not null)::int) filter (is_earlier) as earlier_pct
"""
_MONTHS = """
    from (
        select
            {key} as key, max(month) as until,
            greatest(min(month) filter (ai_role is not null) - interval 6 month, min(month))
                as since
        from dated where {kept} group by all having count(ai_role) > 0
    ) as spans
    inner join dim_month on dim_month.month between since and until
    left join (select {key} as key, month, ai_role from dated where {kept}) as own
        on spans.key = own.key and dim_month.month = own.month
    select
        spans.key as repo_id, dim_month.month, count(own.key) as commits,
        100 * count(*) filter (ai_role = 'assisted') / nullif(commits, 0) as assisted_pct,
        100 * count(*) filter (ai_role = 'authored') / nullif(commits, 0) as authored_pct
    group by spans.key, dim_month.month order by dim_month.month
"""
_SECTIONS = {
    "total": f"select {_SHARES} from live",
    "repos": f"""
        select repo_id, repo, is_dormant, {_SHARES} from dated group by repo_id, repo, is_dormant
        order by is_dormant, recent_pct desc nulls last, repo
    """,
    "people": f"""
        from (
            select
                credited_id as contributor_id, {_SHARES},
                mode(tool order by tool) filter (is_recent and ai_role is not null) as main_tool
            from live group by credited_id having ai_commits > 0
        ) inner join (select contributor_id, name from dim_contributor) using (contributor_id)
        order by ai_commits desc, name, contributor_id
    """,
    "tools": """
        select tool, count(*) as commits from live where is_recent and ai_role is not null
        group by tool order by commits desc, tool
    """,
    "months": _MONTHS.format(key="0::int", kept="is_counted"),
}
AI_MONTHS_BY_REPO = _COMMITS + _MONTHS.format(key="repo_id", kept="{chosen}")


def ai_work(connection: Connection) -> AiWork:
    found = {name: records_of(connection, _COMMITS + query) for name, query in _SECTIONS.items()}
    return AiWork.model_validate({**found, "total": found["total"][0]})


def ai_comparisons(
    connection: Connection, repo_ids: Collection[int]
) -> dict[int, dict[str, Comparison]]:
    """By repository and measure: the commits that declare a tool, beside those months' others."""
    queries = {"rows": "from quality_by_ai_use where {chosen}"}
    return {
        repo_id: {row["measure"]: Comparison(**row) for row in own["rows"]}
        for repo_id, own in sections_by(connection, "repo_id", repo_ids, queries).items()
    }
