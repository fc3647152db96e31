"""All that a search can find: people with the evidence of what they know, and folders."""

from collections import defaultdict
from typing import NamedTuple

from pydantic import BaseModel

from profilehouse.queries.narrowing import Scope
from profilehouse.queries.sections import sections_by
from profilehouse.queries.skill_spellings import common_languages, skill_spellings
from profilehouse.queries.term_ranking import Standing, standings
from profilehouse.queries.terms import Term, resolve_terms
from profilehouse.warehouse.connection import Connection, column_of

_MOST_WORDS = 2000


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


class ListedSkill(NamedTuple):
    """One of a person's main skills."""

    skill: str
    repo_id: int | None  # None for the list of their profile.
    commits: int | None
    card_months: int | None
    last_month: str | None


class FolderExpert(BaseModel):
    contributor_id: int
    name: str
    why: str
    score: float
    last_month: str | None


class Folder(BaseModel):
    repo_id: int
    area: str
    lines: int | None
    experts: list[FolderExpert]  # The best first.


class Directory(NamedTuple):
    people: list[Entry]
    repos: dict[int, list[RepoEvidence]]  # By person, the strongest first.
    skills: dict[int, list[ListedSkill]]  # Likewise.
    terms: list[Term]  # Every skill, and then the commonest words of paths.
    standings: list[Standing]
    repo_names: dict[int, list[str]]  # Each name comes before what else it is called.
    skill_names: dict[str, list[str]]
    languages: list[str]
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
_LISTED = """
    select
        contributor_id, canonical_skill, repo_id, commits,
        case when source = 'page' then active_months end, strftime(last_month, '%Y-%m')
    from (
        from skill_evidence
        union all by name
        select distinct contributor_id, canonical_skill
        from bridge_contributor_skill inner join dim_skill using (skill_id)
    )
    semi join dim_contributor using (contributor_id)
    order by coalesce(commits, active_months) desc nulls last, canonical_skill, repo_id
"""
_WORDS = f"""
    with words as (
        select unnest(list_distinct(regexp_extract_all(
            lower(regexp_replace(regexp_replace(path, '\\.[^./]*$', ''), $1, '\\1 \\2', 'g')),
            '[a-z][a-z0-9]{{2,}}'
        ))) as word, changes
        from dim_path
        inner join (select path_id, count(*) as changes from fact_evidence group by all)
            using (path_id)
        where is_at_head
    )
    select word from words group by word order by sum(changes) desc, word limit {_MOST_WORDS}
"""
_FOLDERS = """
    with best as (
        select
            repo_id, area,
            list(struct_pack(contributor_id, name, why, score, last_month) order by rank) as listed
        from (select *, strftime(last_day, '%Y-%m') as last_month from area_experts) group by all
    )
    select repo_id, area, lines, coalesce(listed, []) as experts
    from area_risk left join best using (repo_id, area)
    where area != '' and not is_slight and {chosen}
    order by lines desc, area
"""


def directory_of(scope: Scope) -> Directory:
    connection = scope.chosen
    repos, skills = defaultdict(list), defaultdict(list)
    for row in connection.execute(_REPOS).fetchall():
        repos[row[0]].append(RepoEvidence._make(row[1:]))
    for row in connection.execute(_LISTED).fetchall():
        skills[row[0]].append(ListedSkill._make(row[1:]))
    known = column_of(connection, "select distinct canonical_skill from dim_skill order by all")
    words = column_of(connection, _WORDS, "([a-z])([A-Z])")
    terms = resolve_terms(connection, known + words)
    people = [Entry._make(row) for row in connection.execute(_PEOPLE).fetchall()]
    ids = {person.contributor_id for person in people}
    names = "select repo_id, [repo, repo_name, owner] from dim_repo"
    return Directory(
        people=people,
        repos=repos,
        skills=skills,
        terms=terms,
        standings=[row for row in standings(scope.whole, terms) if row.contributor_id in ids],
        repo_names=dict(connection.execute(names).fetchall()),
        skill_names=skill_spellings(connection, words),
        languages=common_languages(connection),
        organization_names=dict(connection.execute(_ORGANIZATIONS).fetchall()),
    )


def folders_in(connection: Connection, repo_ids: list[int]) -> list[Folder]:
    found = sections_by(connection, "repo_id", repo_ids, {"rows": _FOLDERS})
    return [Folder(**row) for own in found.values() for row in own["rows"]]
