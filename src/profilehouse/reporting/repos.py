"""The list of repositories, and a page for each."""

from collections.abc import Iterator

from profilehouse.reporting.queries import Record, grouped
from profilehouse.reporting.rendering import Page
from profilehouse.warehouse.connection import Connection, records_of

_SECTIONS = {
    # Bots and co-authors are listed too, with no commits counted.
    "people": """
        select
            repo_id, contributor_id, people.name, people.organization, is_bot, cards.first_month,
            cards.last_month, cards.active_months, own.commits, own.unplaced_commits
        from contributor_repos as cards
        inner join contributors as people using (contributor_id)
        left join repo_contributions as own using (repo_id, contributor_id)
        order by is_bot, cards.active_months desc nulls last, people.name, contributor_id
    """,
    "organizations": """
        select repo_id, organization, people from organization_repos
        order by organization is null, people desc, organization
    """,
    "skills": """
        select repo_id, is_language, canonical_skill, count(distinct contributor_id) as people
        from bridge_repo_skill
        inner join dim_skill using (skill_id)
        inner join dim_contributor using (contributor_id)
        where not is_bot
        group by repo_id, is_language, canonical_skill
        qualify row_number() over (
            partition by repo_id, is_language order by people desc, canonical_skill
        ) <= 6
        order by people desc, canonical_skill
    """,
    # Pages give no commits by repository, so their repositories are charted by people.
    "months": """
        with spanned as (
            select repo_id, month, count(*) as people
            from repo_contributions inner join dim_month on month between first_month and last_month
            group by all
        ),
        committed as (
            select repo_id, month, count(*) as commits
            from fact_git_commit inner join dim_contributor using (contributor_id)
            where role = 'author' and not is_bot
            group by all
        ),
        spans as (
            select repo_id, min(month) as first_month, max(month) as last_month
            from spanned group by repo_id
        )
        select
            repo_id, month, coalesce(people, 0) as people,
            coalesce(commits, if(is_partly_read, null, 0)) as commits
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


def health_of_repos(connection: Connection) -> dict[int, Record]:
    rows = records_of(connection, "from repo_health order by contributors desc, lower(repo)")
    return {row["repo_id"]: row for row in rows}


def repo_pages(connection: Connection, health: dict[int, Record]) -> Iterator[Page]:
    sections = {name: grouped(connection, query) for name, query in _SECTIONS.items()}
    repos = [repo for repo_id, repo in health.items() if repo_id in sections["people"]]
    yield Page("repos.html", "repos.html", {"repos": repos})
    for repo in repos:
        own = {name: rows[repo["repo_id"]] for name, rows in sections.items()}
        yield Page(f"repos/{repo['repo_id']:d}.html", "repo.html", {"repo": repo, **own})
