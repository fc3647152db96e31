"""What git shows of a person: where they work, what rests on them, with whom, and how."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.areas import KeyPerson, SoleArea, WorkArea, main_folders
from profilehouse.queries.sections import chosen_ids, sections_by
from profilehouse.warehouse.connection import Connection, column_of


class Collaborator(BaseModel):
    member_id: int
    member_name: str
    shared_files: int | None
    shared_commits: int | None
    last_shared_day: date | None


class GitSkill(BaseModel):
    canonical_skill: str
    category: str | None
    commits: int
    files: int | None
    last_month: date | None


class Quality(BaseModel):
    """A row of `measured_quality`: their figures in a repository, and everybody's there."""

    repo_id: int
    repo: str
    commits: int
    credited_commits: int
    with_tests_pct: float | None
    reverted_pct: float | None
    reworked_pct: float | None
    surviving_pct: float | None
    median_lines: float | None
    ai_pct: float | None
    repo_with_tests_pct: float | None
    repo_reverted_pct: float | None
    repo_reworked_pct: float | None
    repo_surviving_pct: float | None
    repo_median_lines: float | None
    repo_ai_pct: float | None


class GitWork(BaseModel):
    """Each list has the weightiest first."""

    key_repos: list[KeyPerson]
    areas: list[WorkArea]
    alone: list[SoleArea]
    collaborators: list[Collaborator]
    skills: list[GitSkill]  # Over all repositories.
    quality: list[Quality]


_RANKED = ("key_repos", "areas", "alone")
_WORK = "credited_commits + coauthored_commits + reviews + merges"
_SECTIONS = {
    "key_repos": "from key_people where {chosen} order by recent_commits desc, repo",
    "areas": f"""
        select
            contributor_id, repo_id, main.repo, area, rank, main.why, main.commits, main.lines_pct,
            main.last_day
        from ({main_folders("area_people", _WORK, "contributor_id, repo_id", one_in=10)}) as main
        left join (from area_experts where {{chosen}}) using (repo_id, area, contributor_id)
        order by main.score desc, main.commits desc, main.repo, area
    """,
    "alone": """
        from departure_impact where is_topmost and not is_slight and {chosen}
        order by lines desc, repo, area
    """,
    "collaborators": """
        from bridge_network_member where member_id is not null and {chosen} order by position
    """,
    "skills": """
        select
            contributor_id, canonical_skill, any_value(category) as category,
            sum(commits)::bigint as commits, sum(files)::bigint as files,
            max(last_month) as last_month
        from git_skills where is_listed and {chosen}
        group by contributor_id, canonical_skill order by min(rank), canonical_skill
    """,
    "quality": """
        from measured_quality where ai_pct is not null and {chosen}
        order by credited_commits desc, repo
    """,
}


def git_work_of(connection: Connection, ids: Collection[int]) -> dict[int, GitWork]:
    if not ids:
        return {}
    # A rank needs everybody's work in a repository, but not that of any other repository.
    worked_in = f"select distinct repo_id from fact_work where {chosen_ids('contributor_id', ids)}"
    repos = chosen_ids("repo_id", column_of(connection, worked_in) or [0])
    queries = _SECTIONS | {
        name: _SECTIONS[name].replace("{chosen}", f"{{chosen}} and {repos}") for name in _RANKED
    }
    found = sections_by(connection, "contributor_id", ids, queries)
    return {person: GitWork.model_validate(sections) for person, sections in found.items()}
