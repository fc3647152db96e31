"""What needs attention: work that rests on one person, who is active, who left, and AI use."""

from collections.abc import Iterator
from dataclasses import dataclass

from profilehouse.queries.repo_records import RepoProfile
from profilehouse.reporting.queries import Record
from profilehouse.reporting.rendering import Page
from profilehouse.reporting.scope import Scope
from profilehouse.warehouse.connection import records_of

# A person's page and their git history tell of the same commits, so the larger count stands.
_ACTIVE = """
    with months as (
        select contributor_id, month, max(commits) as commits
        from (
            select contributor_id, month, commits + coalesce(agent_commits, 0) as commits
            from fact_contributor_month
            union all
            select credited_id, month, count(distinct commit_key) from fact_commit group by all
        )
        semi join (from dim_contributor where not is_bot) using (contributor_id)
        where month <= current_localtimestamp()
        group by all
    ),
    lately as (
        select max(month) as until_month, (until_month - interval 2 month)::date as since_month
        from months
    )
    select
        contributor_id, name, organization, since_month, until_month,
        sum(months.commits)::bigint as commits, max(month) as last_month
    from months inner join lately on month >= since_month
    inner join contributors using (contributor_id)
    group by all order by commits desc, name, contributor_id
"""
_QUIET = """
    select * replace (drifting.commits + coalesce(agent_commits, 0) as commits)
    from drifting_contributors as drifting
    inner join (select contributor_id, agent_commits from dim_contributor) using (contributor_id)
    order by quiet_months > 12, commits desc, name, contributor_id
"""
_AI_COMMITS = """
    with counted as (
        select
            repo_id, repo, month, ai_role, coalesce(ai_tool, 'Unnamed tool') as tool,
            coalesce(day, month) >= recent_since as is_recent,
            not is_recent and coalesce(day, month) >= recent_since - interval 1 year as is_earlier
        from fact_commit inner join dim_repo using (repo_id)
        left join fact_repo_reading using (repo_id)
        where month is not null and not is_automated
            and (not {is_narrowed} or credited_id in (select contributor_id from dim_contributor))
    )
"""
_AI_SHARES = """
    count(*) filter (is_recent) as commits,
    count(ai_role) filter (is_recent) as ai_commits,
    100 * avg((ai_role is not null)::int) filter (is_recent) as recent_pct,
    100 * avg((ai_role is not null)::int) filter (is_earlier) as earlier_pct
"""
_AI = {
    "total": f"select {_AI_SHARES} from counted",
    "repos": f"""
        select repo_id, repo, {_AI_SHARES} from counted group by repo_id, repo
        order by recent_pct desc nulls last, repo
    """,
    "tools": """
        select tool, count(*) as commits from counted where is_recent and ai_role is not null
        group by tool order by commits desc, tool
    """,
    "months": """
        select
            month, count(repo_id) as commits,
            100 * count(*) filter (ai_role = 'assisted') / nullif(commits, 0) as assisted_pct,
            100 * count(*) filter (ai_role = 'authored') / nullif(commits, 0) as authored_pct
        from dim_month left join counted using (month)
        where month between
            (select min(month) - interval 6 month from counted where ai_role is not null)
            and (select max(month) from counted)
        group by month order by month
    """,
}


@dataclass(frozen=True)
class Attention:
    sole_repos: list[Record]  # The busiest first.
    judged_repos: int  # Those for which it is known on how many people they rest.
    sole_areas: list[Record]
    key_people: list[Record]
    active: list[Record]
    quiet: list[Record]  # Those who stopped within a year come first, and then by commits.
    ai: dict[str, list[Record]]


def attention_of(scope: Scope, repos: list[RepoProfile]) -> Attention:
    ai_commits = _AI_COMMITS.format(is_narrowed=bool(scope.labels))
    sole_repos = [_sole_person(repo) for repo in repos if _rests_on(repo) == 1]
    sole_areas = [dict(area) for repo in repos for area in repo.sole_areas]
    return Attention(
        sole_repos=sorted(sole_repos, key=lambda row: -row["repo_commits"]),
        judged_repos=sum(_rests_on(repo) is not None for repo in repos),
        sole_areas=sorted(sole_areas, key=lambda row: -row["lines"]),
        key_people=[dict(person) for repo in repos for person in repo.key_people],
        active=records_of(scope.chosen, _ACTIVE),
        quiet=records_of(scope.chosen, _QUIET),
        ai={name: records_of(scope.chosen, ai_commits + query) for name, query in _AI.items()},
    )


def _rests_on(repo: RepoProfile) -> int | None:
    """Without a reading there are no key people, and the absence factor of all time stands in."""
    people: int | None = repo.risk.truck_factor if repo.risk else repo.health.absence_factor
    return people


def _sole_person(repo: RepoProfile) -> Record:
    if repo.risk:
        person, commits = dict(repo.key_people[0]), repo.risk.recent_commits
        share = person["weight_pct"]
    else:
        person, commits = dict(repo.people[0]) | {"recent_pct": None}, repo.health.commits
        share = 100 * person["commits"] / commits
    last_month = repo.risk.as_of if repo.risk else repo.health.last_month
    return person | {"pct": share, "repo_commits": commits or 0, "repo_last_month": last_month}


def attention_pages(attention: Attention) -> Iterator[Page]:
    """The full lists behind the overview's short ones."""
    listed = {
        "risk": attention.sole_repos or attention.sole_areas,
        "active": attention.active,
        "quiet": attention.quiet,
        "ai": attention.ai["months"],
    }
    for name, rows in listed.items():
        if rows:
            yield Page(f"{name}.html", f"{name}.html", vars(attention))
