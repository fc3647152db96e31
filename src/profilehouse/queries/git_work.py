"""What git shows of a person: where they work, what rests on them, with whom, and how."""

from collections.abc import Collection
from typing import NamedTuple

from profilehouse.queries.sections import Record, sections_by
from profilehouse.warehouse.connection import Connection


class GitWork(NamedTuple):
    """Each list has the weightiest first."""

    key_repos: list[Record]  # From key_people.
    areas: list[Record]  # From area_experts.
    alone: list[Record]  # From departure_impact.
    collaborators: list[Record]  # From bridge_network_member.
    skills: list[Record]  # From git_skills, over all repositories.
    quality: list[Record]  # From measured_quality.


_SECTIONS = {
    "key_repos": "from key_people where {chosen} order by recent_commits desc, repo",
    # The deepest folders that each hold a tenth of the person's work in the repository.
    "areas": """
        with large as materialized (
            select *, regexp_extract(area, '(?s)^(.*)/', 1) as parent_area
            from area_experts where {chosen}
            qualify commits >= max(commits) over (partition by contributor_id, repo_id) / 10
        )
        select large.* from large
        anti join large as below
            on large.contributor_id = below.contributor_id and large.repo_id = below.repo_id
            and large.area = below.parent_area and below.area != ''
        order by score desc, commits desc, repo, area
    """,
    "alone": """
        from departure_impact where is_topmost and {chosen} order by lines desc, repo, area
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
        from measured_quality where ai_pct is not null and {chosen} order by commits desc, repo
    """,
}


def git_work_of(connection: Connection, ids: Collection[int]) -> dict[int, GitWork]:
    found = sections_by(connection, "contributor_id", ids, _SECTIONS)
    return {
        person: GitWork(**{name: sections[name] for name in _SECTIONS})
        for person, sections in found.items()
    }
