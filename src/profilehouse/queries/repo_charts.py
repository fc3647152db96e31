"""The long lists of each repository: its folders, owners, employers over time, and use of AI."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import Literal

from pydantic import BaseModel

from profilehouse.queries.ai_use import AI_MONTHS_BY_REPO, AiMonth
from profilehouse.queries.sections import Record, sections_by
from profilehouse.warehouse.connection import Connection

_MAPPED_FOLDERS = 400
_CHARTED_ORGANIZATIONS = 5


class Named(BaseModel):
    contributor_id: int
    name: str


class MappedFolder(BaseModel):
    """A row of `area_risk`."""

    area: str
    files: int
    lines: int | None
    active_experts: int | None
    orphaned_pct: float | None
    known_by: list[Named]  # The first three active people who know it.
    next_best_id: int | None  # If only one does.
    next_best_name: str | None
    all_folders: int  # The repository's, mapped or not.


class DeclaredOwner(BaseModel):
    """A row of `declared_owners`."""

    area: str
    owner: str | None
    contributor_id: int | None
    name: str | None
    source: str | None
    finding: Literal["gone", "elsewhere", "unowned", "present", "unknown"]
    last_day: date | None
    undeclared_experts: list[str] | None


class Period(BaseModel):
    """A quarter, or a year of a long history."""

    period: str
    commits: int
    shares: list[float]  # Of each charted organization, then of the others, then of the unknown.


class RepoCharts(BaseModel):
    folders: list[MappedFolder]  # The largest first.
    owners: list[DeclaredOwner]  # Those that need attention first.
    charted_organizations: list[str]
    periods: list[Period]
    ai_months: list[AiMonth]


_SECTIONS = {
    # A folder is no smaller than one inside it, so each one that is kept has its parent.
    "folders": f"""
        with experts as (
            select repo_id, area, list(struct_pack(contributor_id, name) order by rank)[:3] as names
            from area_experts where is_active and knows_it group by repo_id, area
        ),
        successors as (select repo_id, area, next_best_id, next_best_name from departure_impact)
        select
            *, coalesce(names, []) as known_by, count(*) over (partition by repo_id) as all_folders
        from area_risk left join experts using (repo_id, area)
        left join successors using (repo_id, area)
        where {{chosen}}
        window largest as (
            partition by repo_id order by lines desc nulls last, files desc, depth, area
        )
        qualify row_number() over largest <= {_MAPPED_FOLDERS}
        order by lines desc nulls last, files desc, depth, area
    """,
    "owners": """
        from declared_owners where {chosen}
        order by
            list_position(['gone', 'elsewhere', 'unowned', 'present', 'unknown'], finding),
            files desc, area, owner
    """,
    "shares": """
        with dated as (
            select
                repo_id, organization, is_confirmed, month,
                date_diff('year', min(month) over repos, max(month) over repos) > 4 as is_long
            from fact_commit left join dim_organization using (organization_id)
            where not is_automated and month is not null and {chosen}
            window repos as (partition by repo_id)
        )
        select
            repo_id, organization, is_confirmed, count(*) as commits,
            year(month) || case when is_long then '' else ' Q' || quarter(month) end as period
        from dated group by all order by period, organization
    """,
    "ai_months": AI_MONTHS_BY_REPO,
}


def charts_of(connection: Connection, repo_ids: Collection[int]) -> dict[int, RepoCharts]:
    return {
        repo_id: RepoCharts.model_validate(own | _charted_shares(own["shares"]))
        for repo_id, own in sections_by(connection, "repo_id", repo_ids, _SECTIONS).items()
    }


def _charted_shares(rows: list[Record]) -> Record:
    """An organization is charted for its commits, each weighed by its share of that period."""
    periods: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for row in rows:
        periods[row["period"]][row["organization"]] += row["commits"]
    confirmed = {row["organization"] for row in rows if row["is_confirmed"]}
    weights: defaultdict[str, float] = defaultdict(float)
    for commits in periods.values():
        total = commits.total()
        for name in filter(None, confirmed & commits.keys()):
            weights[name] += commits[name] ** 2 / total
    named = sorted(weights, key=lambda name: (-weights[name], name))[:_CHARTED_ORGANIZATIONS]
    charted = []
    for period, commits in periods.items():
        total, counts = commits.total(), [commits[name] for name in named]
        counts += [total - commits[None] - sum(counts), commits[None]]
        shares = [100 * count / total for count in counts]
        charted.append(Period(period=period, commits=total, shares=shares))
    return {"charted_organizations": named, "periods": charted}
