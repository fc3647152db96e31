"""The list of repositories, and a page for each."""

from collections.abc import Iterator

from profilehouse.queries.repo_profile import repo_profiles
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.reporting.queries import REPO_IDS, Record, grouped
from profilehouse.reporting.rendering import Page
from profilehouse.reporting.scope import Scope
from profilehouse.warehouse.connection import column_of

MAPPED_FOLDERS = 400
CHARTED_ORGANIZATIONS = 5

# Of the report's people. Bots and co-authors are listed too, with no commits counted.
_OF_THE_CHOSEN = {
    "members": """
        select
            repo_id, contributor_id, people.name, people.organization, people.is_bot,
            cards.first_month, greatest(cards.last_month, credited.last_day) as last_month,
            cards.active_months, own.credited_commits as commits, own.unplaced_commits,
            recent_commits
        from contributor_repos as cards
        full join repo_people as credited using (repo_id, contributor_id)
        inner join contributors as people using (contributor_id)
        left join repo_contributions as own using (repo_id, contributor_id)
        order by
            people.is_bot, recent_commits desc nulls last, commits desc nulls last,
            cards.active_months desc nulls last, people.name, contributor_id
    """,
    "employers": """
        select repo_id, organization, people, organization is null as is_unknown
        from organization_repos
        order by organization is null, people desc, commits + unplaced_commits desc, organization
    """,
    "skills": """
        select repo_id, is_language, canonical_skill, count(distinct contributor_id) as people
        from bridge_repo_skill
        inner join dim_skill using (skill_id)
        inner join dim_contributor using (contributor_id)
        where not is_bot
        group by repo_id, is_language, canonical_skill order by people desc, canonical_skill
    """,
    # Pages give no commits by repository, so their repositories are charted by people.
    "months": """
        with spanned as (
            select repo_id, month, count(*) as people
            from repo_contributions inner join dim_month on month between first_month and last_month
            where source = 'page' and is_seen_by_pages group by all
        ),
        committed as (
            select
                repo_id, month, sum(commits) as commits, sum(agent_commits) as agent_commits
            from git_commits_per_month where not is_bot and commits + agent_commits > 0 group by all
        ),
        spans as (
            select repo_id, min(month) as first_month, max(month) as last_month
            from (from spanned union all by name from committed) group by repo_id
        )
        select
            repo_id, month, coalesce(people, 0) as people,
            coalesce(commits, case when not is_partly_read then 0 end) as commits,
            coalesce(agent_commits, case when not is_partly_read then 0 end) as agent_commits
        from spans
        inner join dim_repo using (repo_id)
        inner join dim_month on month between first_month and last_month
        left join spanned using (repo_id, month)
        left join committed using (repo_id, month)
        order by month
    """,
    "forks": """
        select repo_id, other_repo_id, other_repo, reason from likely_forks
        union all
        select other_repo_id, repo_id, repo, reason from likely_forks
        order by other_repo
    """,
    "mentioned_by": "select repo_id, contributor_id, name from repo_mentions order by name, 2",
}
_OF_EVERYBODY = {
    # A folder is no smaller than one inside it, so each one that is kept has its parent.
    "folders": f"""
        with experts as (
            select repo_id, area, list(struct_pack(contributor_id, name) order by rank)[:3] as names
            from area_experts where is_active and knows_it group by repo_id, area
        )
        select area_risk.*, coalesce(names, []) as experts
        from area_risk left join experts using (repo_id, area)
        window largest as (
            partition by repo_id order by lines desc nulls last, files desc, depth, area
        )
        qualify row_number() over largest <= {MAPPED_FOLDERS}
        order by lines desc nulls last, files desc, depth, area
    """,
    "shares": """
        with dated as (
            select
                repo_id, organization, month,
                date_diff('year', min(month) over repos, max(month) over repos) > 4 as is_long
            from fact_commit left join dim_organization using (organization_id)
            where not is_automated and month is not null
            window repos as (partition by repo_id)
        )
        select
            repo_id, organization, count(*) as commits,
            year(month) || case when is_long then '' else ' Q' || quarter(month) end as period
        from dated group by all order by period, organization
    """,
    "ai_months": """
        select
            repo_id, month, coalesce(commits, 0) as commits,
            100 * assisted_commits / commits as assisted_pct,
            100 * authored_commits / commits as authored_pct
        from (
            select
                repo_id, max(month) as until,
                greatest(min(month) filter (ai_commits > 0) - interval 6 month, min(month)) as since
            from ai_share group by repo_id having sum(ai_commits) > 0
        )
        inner join dim_month on month between since and until
        left join ai_share using (repo_id, month)
        order by month
    """,
    "ai_quality": "from quality_by_ai_use where ai_value is not null and other_value is not null",
}


def repos_of(scope: Scope) -> list[RepoProfile]:
    """How few people carry a repository means nothing of a part of them, so this is of all."""
    profiles = repo_profiles(scope.whole, column_of(scope.chosen, REPO_IDS))
    return sorted(profiles.values(), key=_most_people_first)


def _most_people_first(repo: RepoProfile) -> tuple[int, str]:
    return -repo.health.contributors, repo.health.repo.lower()


def repo_pages(scope: Scope, repos: list[RepoProfile]) -> Iterator[Page]:
    sections = {name: grouped(scope.chosen, query) for name, query in _OF_THE_CHOSEN.items()}
    sections |= {name: grouped(scope.whole, query) for name, query in _OF_EVERYBODY.items()}
    yield Page("repos.html", "repos.html", {"repos": repos})
    for repo in repos:
        repo_id = repo.health.repo_id
        own = {name: rows[repo_id] for name, rows in sections.items()}
        figures = dict(repo) | own | _charted_shares(own["shares"])
        yield Page(f"repos/{repo_id:d}.html", "repo.html", figures)


def _charted_shares(rows: list[Record]) -> Record:
    """Each period's shares. An organization is named for its commits, weighed by its share then."""
    periods: dict[str, dict[str | None, int]] = {}
    for row in rows:
        periods.setdefault(row["period"], {})[row["organization"]] = row["commits"]
    weights: dict[str, float] = {}
    for commits in periods.values():
        for name, count in commits.items():
            if name:
                weights[name] = weights.get(name, 0) + count * count / sum(commits.values())
    named = sorted(weights, key=lambda name: (-weights[name], name))[:CHARTED_ORGANIZATIONS]
    shares = []
    for period, commits in periods.items():
        total, unknown = sum(commits.values()), commits.get(None, 0)
        counts = [commits.get(name, 0) for name in named]
        counts += [total - unknown - sum(counts), unknown]
        shares.append((period, [100 * count / total for count in counts], total))
    return {"charted_organizations": named, "shares": shares}
