"""All that a search can find: people with the evidence of what they know, and folders."""

from collections import defaultdict
from typing import NamedTuple

from pydantic import BaseModel

from profilehouse.queries.attention import FEW_LINES
from profilehouse.queries.sections import sections_by
from profilehouse.queries.skill_spellings import skill_spellings
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.scripts import view_named


# These are tuples, because a large collection has a hundred thousand. A month is as 2024-03.
class Entry(NamedTuple):
    contributor_id: int
    name: str
    is_bot: bool
    is_active: bool | None
    is_incomplete: bool  # Their page lacks some of their repositories.
    credited_commits: int | None
    last_month: str | None
    other_names: list[str]
    organization: str | None


class RepoEvidence(NamedTuple):
    repo_id: int
    score: float
    commits: int | None
    active_months: int | None
    last_month: str | None


class SkillEvidence(NamedTuple):
    skill: str
    repo_id: int | None  # None for the list of their profile.
    score: float
    commits: int | None
    active_months: int | None
    last_month: str | None
    is_main: bool  # It is among the strongest, which their profile lists.


class FolderExpert(BaseModel):
    contributor_id: int
    name: str
    why: str


class Folder(BaseModel):
    repo_id: int
    area: str
    lines: int | None
    experts: list[FolderExpert]  # The best three.


class Directory(NamedTuple):
    people: list[Entry]
    repos: dict[int, list[RepoEvidence]]  # By person, the strongest first.
    skills: dict[int, list[SkillEvidence]]  # Likewise.
    repo_names: dict[int, list[str]]  # Each name comes before what else it is called.
    skill_names: dict[str, list[str]]
    organization_names: dict[str, list[str]]


_PEOPLE = """
    with others as (
        select contributor_id, list(distinct other order by other) as others
        from (select contributor_id, name, unnest([login, identity_name]) as other from identities)
        where other != name and not contains(other, '@') group by contributor_id
    )
    select
        contributor_id, name, is_bot, is_active, source = 'page' and not has_all_repos,
        credited_commits, strftime(last_work_day, '%Y-%m'), coalesce(others, []), organization
    from dim_contributor
    inner join fact_person_status using (contributor_id)
    left join dim_organization using (organization_id)
    left join others using (contributor_id)
    order by contributor_id
"""
# A company is also called by its domain's first part.
_ORGANIZATIONS = """
    select organization, list_sort(list_distinct(spellings || [split_part(organization, '.', 1)]))
    from dim_organization
"""
# As in `experts`, a card's month weighs like one new commit.
_REPOS = """
    with claims as (
        select
            contributor_id, repo_id, nullif(sum(commits + agent_commits), 0) as commits,
            max(month) as last_month
        from fact_work group by contributor_id, repo_id
        union all by name
        select contributor_id, repo_id, score from area_people where area = ''
        union all by name
        select contributor_id, repo_id, active_months as score, active_months, last_month
        from bridge_contributor_repo where source = 'page'
        union all by name
        select contributor_id, repo_id from repo_mentions where repo_id is not null
    )
    select
        contributor_id, repo_id, round(coalesce(max(score), 0), 3) as best, max(commits)::bigint,
        max(active_months), strftime(max(last_month), '%Y-%m')
    from claims semi join dim_contributor using (contributor_id)
    group by contributor_id, repo_id order by best desc, repo_id
"""
# As in commit_evidence.py, the SQL of `area_people` ranks them, with each skill as a folder.
_SKILLS = """
    with shown as materialized (
        select
            commit_id, canonical_skill, credited_id, repo_id, month,
            max(weight) / sqrt(greatest(files, 1)) as weight
        from bridge_commit_skill inner join dim_skill using (skill_id)
        inner join fact_commit using (commit_id)
        group by commit_id, canonical_skill, credited_id, repo_id, month, files
    ),
    acts as materialized (
        select distinct commit_id, contributor_id, role, day, act_id from fact_evidence
    ),
    ranked as (
        with bridge_path_area as (
            select distinct hash(canonical_skill) as path_id, canonical_skill as area from shown
        ),
        fact_evidence as (
            select
                acts.*, repo_id, hash(canonical_skill) as path_id, weight as share,
                0 as changed_lines, 0 as surviving_lines
            from acts inner join shown using (commit_id)
        ),
        fact_file_lines as (select 0 as path_id, 0 as lines where false)
        from (
            {area_people}
        )
    ),
    claims as (
        select
            credited_id as contributor_id, canonical_skill, repo_id, count(*) as commits,
            max(month) as last_month
        from shown group by all
        union all by name
        select contributor_id, area as canonical_skill, repo_id, score
        from ranked where credited_commits > 0
        union all by name
        select
            contributor_id, canonical_skill, repo_id, active_months, active_months as score,
            last_month
        from skill_evidence where source = 'page'
        union all by name
        select contributor_id, canonical_skill, repo_id, true as is_main
        from (from bridge_repo_skill union all by name from bridge_contributor_skill)
        inner join dim_skill using (skill_id)
    )
    select
        contributor_id, canonical_skill, repo_id, round(coalesce(max(score), 0), 4) as best,
        max(commits), max(active_months), strftime(max(last_month), '%Y-%m'), count(is_main) > 0
    from claims semi join dim_contributor using (contributor_id)
    group by contributor_id, canonical_skill, repo_id order by best desc, canonical_skill, repo_id
"""
_FOLDERS = f"""
    with best as (
        select repo_id, area, list(struct_pack(contributor_id, name, why) order by rank) as listed
        from area_experts where rank <= 3 group by all
    )
    select repo_id, area, lines, coalesce(listed, []) as experts
    from area_risk left join best using (repo_id, area)
    where area != '' and coalesce(lines >= {FEW_LINES}, true) and {{chosen}}
    order by lines desc, area
"""


def directory_of(connection: Connection) -> Directory:
    repos, skills = defaultdict(list), defaultdict(list)
    for row in connection.execute(_REPOS).fetchall():
        repos[row[0]].append(RepoEvidence._make(row[1:]))
    ranking = view_named("area_people").query
    for row in connection.execute(_SKILLS.replace("{area_people}", ranking)).fetchall():
        skills[row[0]].append(SkillEvidence._make(row[1:]))
    names = "select repo_id, [repo, repo_name, owner] from dim_repo"
    return Directory(
        people=[Entry._make(row) for row in connection.execute(_PEOPLE).fetchall()],
        repos=repos,
        skills=skills,
        repo_names=dict(connection.execute(names).fetchall()),
        skill_names=skill_spellings(connection),
        organization_names=dict(connection.execute(_ORGANIZATIONS).fetchall()),
    )


def folders_in(connection: Connection, repo_ids: list[int]) -> list[Folder]:
    found = sections_by(connection, "repo_id", repo_ids, {"rows": _FOLDERS})
    return [Folder(**row) for own in found.values() for row in own["rows"]]
