"""What each organization or team has done, and what rests on it."""

from collections.abc import Collection
from typing import NamedTuple

from profilehouse.queries.contents import DATED_WORK, ORGANIZATION_IDS, WINDOWS, Contents
from profilehouse.queries.group_records import Group
from profilehouse.queries.monthly import months_query
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.sections import Record, sections_by
from profilehouse.warehouse.connection import Connection, records_of


class _Kind(NamedTuple):
    """Queries whose rows have `key`, the group's number."""

    people: str
    repos: str
    monthly_work: str | None
    theirs: str  # The rows of {work}, with a contributor_id and an organization_id, that are its.


_PERSON = "contributor_id, name, is_bot, has_all_months, has_all_repos, source"
_KEYED = f"""
    inner join ({ORGANIZATION_IDS}) as ids on own.organization is not distinct from ids.organization
"""
_ORGANIZATIONS = _Kind(
    people=f"""
        select ids.organization_id as key, {_PERSON}, is_current, own.commits, own.last_month,
            case when dim_contributor.agent_commits is not null then own.agent_commits end
                as agent_commits
        from (
            select organization, contributor_id, is_current, commits, agent_commits, last_month
            from organization_people
            union all by name
            select organization, contributor_id, true as is_current, commits, last_month
            from contributors where is_bot
        ) as own
        inner join dim_contributor using (contributor_id) {_KEYED}
    """,
    repos=f"select ids.organization_id as key, own.* from organization_repos own {_KEYED}",
    monthly_work=f"select ids.organization_id as key, own.* from affiliated_commits own {_KEYED}",
    # A day of only reviews has no employer, even if nobody's is unknown.
    theirs="""
        from (select coalesce(organization_id, 0) as key, * from ({work}))
        semi join group_people using (key)
    """,
)
_TEAMS = _Kind(
    people=f"""
        select key, {_PERSON}, true as is_current, commits, agent_commits, last_month
        from team_people inner join dim_contributor using (contributor_id)
    """,
    repos="""
        select key, repo_id, repo, count(distinct contributor_id) as people, sum(commits) as commits
        from team_people inner join (
            select contributor_id, repo_id, repo, commits from repo_contributions
            union all select contributor_id, repo_id, repo, 0 from repo_people
        ) using (contributor_id)
        group by all
    """,
    monthly_work=None,
    theirs="from ({work}) inner join team_people using (contributor_id)",
)
_DEEDS = f"""
    select credited_id as contributor_id, organization_id, repo_id, sha, day, clause, weight
    from fact_commit inner join fact_commit_story using (commit_id, repo_id) cross join {WINDOWS}
    where day >= recent_since and is_counted and clause is not null and not is_automated
    qualify row_number() over (partition by piece_id order by weight desc, sha) = 1
        and row_number() over (partition by credited_id, clause order by weight desc, sha) = 1
"""
# For whom each person did most of their last year's work in a repository, or else their last.
_EMPLOYERS = """
    select repo_id, own.contributor_id, jobs.organization_id
    from fact_work as own inner join fact_repo_reading using (repo_id)
    left join fact_employment as jobs on own.contributor_id = jobs.contributor_id
        and day between coalesce(first_day, day) and coalesce(last_day, day)
    group by repo_id, own.contributor_id, jobs.organization_id
    qualify row_number() over (
        partition by repo_id, own.contributor_id
        order by
            sum(commits + agent_commits + reviewed_commits + merged_commits)
                filter (day >= recent_since) desc nulls last,
            max(day) desc
    ) = 1
"""
_SECTIONS = {
    "people": """
        select group_people.*, coalesce(recent, 0) as recent_credited_commits from group_people
        left join (
            select key, contributor_id, sum(credited_commits) as recent
            from ({work}) where day >= recent_since group by all
        ) using (key, contributor_id)
        order by is_bot, recent_credited_commits desc, commits + coalesce(agent_commits, 0) desc,
            name, contributor_id
    """,
    "repos": "from ({repos}) order by people desc, commits desc, repo",
    "skills": """
        select key, is_language, canonical_skill, count(*) as people
        from group_people inner join contributor_skills using (contributor_id, is_bot)
        where is_current and not is_bot group by all order by people desc, canonical_skill
    """,
    "totals": """
        select
            key, count(*) as people, count(*) filter (is_current and is_active) as active_people,
            sum(commits) as commits, sum(agent_commits) as agent_commits,
            median(commits) as median_commits, max(last_month) as last_month,
            count(*) filter (source = 'page' and not has_all_months) as cut_people,
            bool_and(has_all_repos) as has_all_repos, bool_and(has_all_months) as has_all_months
        from group_people inner join fact_person_status using (contributor_id)
        where not is_bot group by key
    """,
    "recent": """
        select
            key,
            count(distinct contributor_id) filter (is_recent and own.credited_commits > 0)
                as people,
            coalesce(sum(credited_commits) filter (is_recent), 0) as credited_commits,
            coalesce(sum(credited_commits) filter (not is_recent), 0) as earlier_commits,
            sum(features) filter (is_recent) as features, sum(fixes) filter (is_recent) as fixes
        from (select *, day >= recent_since as is_recent from ({work})) as own
        where day >= recent_since - interval 1 year group by key
    """,
    "recent_repos": """
        select key, repo_id, repo, sum(credited_commits) as credited_commits
        from ({work}) as own inner join dim_repo using (repo_id)
        where day >= recent_since and own.credited_commits > 0
        group by all order by credited_commits desc, repo
    """,
    "deeds": """
        select key, repo_id, repo, sha, day, clause, contributor_id, name
        from ({deeds}) inner join dim_repo using (repo_id)
        inner join dim_contributor using (contributor_id)
        qualify row_number() over (partition by key order by weight desc, sha) <= 5
        order by weight desc, sha
    """,
    "claims": """
        from ({employers})
        semi join (from group_people where is_current) using (key, contributor_id)
    """,
}


def organizations_of(connection: Connection, repos: Collection[RepoProfile]) -> list[Group]:
    """The most work in the last year first, then the unconfirmed, then all the unknown as one."""
    query = f"""
        select organization_id as key, organization as name, company, is_confirmed is not false
            as is_confirmed
        from ({ORGANIZATION_IDS}) left join dim_organization using (organization, organization_id)
    """
    names = {row["key"]: row for row in records_of(connection, query)}
    return _groups(connection, _ORGANIZATIONS, names, repos)


def teams_with_work(
    connection: Connection, contents: Contents, repos: Collection[RepoProfile]
) -> list[Group]:
    """Each is numbered by its place in `contents.teams`, from 1."""
    teams = list(enumerate(contents.teams.values(), 1))
    connection.execute(
        "create or replace temp table team_people as "
        "select unnest(?::bigint[]) as key, unnest(?::bigint[]) as contributor_id",
        [[key for key, ids in teams for _ in ids], [one for _, ids in teams for one in ids]],
    )
    names = {key: {"key": key, "name": name} for key, name in enumerate(contents.teams, 1)}
    return _groups(connection, _TEAMS, names, repos)


def _groups(
    connection: Connection, kind: _Kind, names: dict[int, Record], repos: Collection[RepoProfile]
) -> list[Group]:
    connection.execute(f"create or replace temp table group_people as {kind.people}")
    theirs = {"work": DATED_WORK, "deeds": _DEEDS, "employers": _EMPLOYERS}
    parts = {name: kind.theirs.format(work=query) for name, query in theirs.items()}
    queries = {name: query.format(repos=kind.repos, **parts) for name, query in _SECTIONS.items()}
    queries["months"] = months_query(
        "select key, contributor_id from group_people", kind.monthly_work
    )
    key_people = [person for repo in repos for person in repo.key_people]
    areas = [area for repo in repos for area in repo.sole_areas]
    areas.sort(key=lambda area: -area.lines)
    groups = []
    for key, own in sections_by(connection, "key", names, queries).items():
        claims = {(row["repo_id"], row["contributor_id"]) for row in own["claims"]}
        fields: Record = {name: rows for name, rows in own.items() if name not in _SINGLE}
        fields |= {name: own[name][0] for name in _SINGLE if own[name]}
        for name, rows in (("key_people", key_people), ("sole_areas", areas)):
            fields[name] = [row for row in rows if (row.repo_id, row.contributor_id) in claims]
        groups.append(Group(**names[key], **fields))
    return sorted(groups, key=_most_work_first)


_SINGLE = ("totals", "recent")


def _most_work_first(group: Group) -> tuple[bool, bool, int, int, str]:
    commits = (group.totals.commits or 0) + (group.totals.agent_commits or 0)
    recent = group.recent.credited_commits
    return group.name is None, not group.is_confirmed, -recent, -commits, group.name or ""
