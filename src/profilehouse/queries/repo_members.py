"""Who has worked on each repository, when, and with which skills."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.group_records import SkillCount
from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection


class RepoMember(BaseModel):
    """Bots and co-authors are listed too, with no commits counted."""

    contributor_id: int
    name: str
    organization: str | None
    is_bot: bool
    first_month: date | None
    last_month: date | None
    active_months: int | None
    credited_commits: int | None
    recent_credited_commits: int | None
    unplaced_commits: int | None


class EmployerCount(BaseModel):
    organization: str | None
    people: int


class RepoMonth(BaseModel):
    month: date
    people: int  # Those whose pages' cards span it. Pages give no commits by repository.
    commits: int | None
    agent_commits: int | None


class Fork(BaseModel):
    other_repo_id: int
    other_repo: str
    reason: str


class Mentioner(BaseModel):
    contributor_id: int
    name: str


class RepoMembers(BaseModel):
    members: list[RepoMember]
    employers: list[EmployerCount]
    skills: list[SkillCount]
    months: list[RepoMonth]
    forks: list[Fork]
    mentioned_by: list[Mentioner]  # Those whose pages name it only in their prose.


_SECTIONS = {
    "members": """
        select
            repo_id, contributor_id, people.name, people.organization, people.is_bot,
            cards.first_month, greatest(cards.last_month, credited.last_day) as last_month,
            cards.active_months, own.credited_commits, own.unplaced_commits,
            recent_credited_commits
        from contributor_repos as cards
        full join repo_people as credited using (repo_id, contributor_id)
        inner join contributors as people using (contributor_id)
        left join repo_contributions as own using (repo_id, contributor_id)
        where {chosen}
        order by
            people.is_bot, recent_credited_commits desc nulls last,
            own.credited_commits desc nulls last, cards.active_months desc nulls last,
            people.name, contributor_id
    """,
    "employers": """
        from organization_repos where {chosen}
        order by organization is null, people desc, commits + unplaced_commits desc, organization
    """,
    "skills": """
        select repo_id, is_language, canonical_skill, count(distinct contributor_id) as people
        from bridge_repo_skill
        inner join dim_skill using (skill_id)
        inner join dim_contributor using (contributor_id)
        where not is_bot and {chosen}
        group by repo_id, is_language, canonical_skill order by people desc, canonical_skill
    """,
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
            from (from spanned union all by name from committed) where {chosen} group by repo_id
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
        from (
            select repo_id, other_repo_id, other_repo, reason from likely_forks
            union all
            select other_repo_id, repo_id, repo, reason from likely_forks
        )
        where {chosen} order by other_repo
    """,
    "mentioned_by": "from repo_mentions where {chosen} order by name, contributor_id",
}


def members_of(connection: Connection, repo_ids: Collection[int]) -> dict[int, RepoMembers]:
    found = sections_by(connection, "repo_id", repo_ids, _SECTIONS)
    return {repo_id: RepoMembers.model_validate(own) for repo_id, own in found.items()}
