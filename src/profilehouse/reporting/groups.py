"""The pages of organizations and of teams. People of unknown organization have one too."""

from collections.abc import Iterator

from profilehouse.reporting.activity import months_of
from profilehouse.reporting.attention import Attention
from profilehouse.reporting.queries import ORGANIZATION_IDS, Groups, Record, by, grouped
from profilehouse.reporting.rendering import Page
from profilehouse.reporting.scope import Scope
from profilehouse.reporting.teams import Teams
from profilehouse.warehouse.connection import Connection, records_of

# Every query starts with `key`, the number of the group's page.
_PERSON = "contributor_id, name, is_bot, active_months, has_all_months, has_all_repos, source"
_KEYED = f"""
    inner join ({ORGANIZATION_IDS}) as ids
        on own.organization is not distinct from ids.organization
"""
_ORGANIZATION_PEOPLE = f"""
    select ids.organization_id as key, {_PERSON}, is_current, own.commits, own.last_month,
        case when dim_contributor.agent_commits is not null then own.agent_commits end
            as agent_commits
    from (
        select * exclude (name, is_bot) from organization_people
        union all by name
        select organization, contributor_id, true as is_current, commits, last_month
        from contributors where is_bot
    ) as own
    inner join dim_contributor using (contributor_id) {_KEYED}
"""
_ORGANIZATION_WORK = f"select organization_id as key, own.* from affiliated_commits own {_KEYED}"
_ORGANIZATION_REPOS = f"select organization_id as key, own.* from organization_repos own {_KEYED}"
_TEAM_PEOPLE = f"""
    select key, {_PERSON}, true as is_current, commits, agent_commits, last_month
    from team_people inner join dim_contributor using (contributor_id)
"""
_TEAM_REPOS = """
    select key, repo_id, repo, count(distinct contributor_id) as people, sum(commits) as commits
    from team_people inner join (
        select contributor_id, repo_id, repo, commits from repo_contributions
        union all select contributor_id, repo_id, repo, 0 from repo_people
    ) using (contributor_id)
    group by all
"""
_SECTIONS = {
    "people": """
        from ({people})
        order by is_bot, commits + coalesce(agent_commits, 0) desc, name, contributor_id
    """,
    "repos": "from ({repos}) order by people desc, commits desc, repo",
    "skills": """
        select key, is_language, canonical_skill, count(*) as people
        from ({people}) inner join contributor_skills using (contributor_id, is_bot)
        where is_current and not is_bot group by all order by people desc, canonical_skill
    """,
    "totals": """
        select
            key, count(*) as people, count(*) filter (is_current) as current_people,
            sum(commits)::bigint as commits, sum(agent_commits)::bigint as agent_commits,
            median(commits) as median_commits, max(last_month) as last_month,
            count(*) filter (source = 'page' and not has_all_months) as cut_people,
            bool_and(has_all_repos) as has_all_repos
        from ({people}) where not is_bot group by key
    """,
}
_ONLY_BOTS: Record = {"people": 0, "current_people": 0, "cut_people": 0, "has_all_repos": False}
_ONLY_BOTS |= dict.fromkeys(("commits", "agent_commits", "median_commits", "last_month"))


def organization_pages(scope: Scope, attention: Attention) -> Iterator[Page]:
    ids = records_of(scope.chosen, ORGANIZATION_IDS)
    names = {row["organization_id"]: row["organization"] for row in ids}
    sections = _sections(scope.chosen, _ORGANIZATION_PEOPLE, _ORGANIZATION_REPOS)
    sections["months"] = months_of(scope.chosen, _ORGANIZATION_PEOPLE, _ORGANIZATION_WORK)
    yield from _pages("organizations", names, sections, attention)


def team_pages(scope: Scope, teams: Teams, attention: Attention) -> Iterator[Page]:
    if not teams:
        return
    pairs = [(key, person) for key, people in enumerate(teams.values(), 1) for person in people]
    scope.chosen.execute(
        "create temp table team_people as select unnest(?) as key, unnest(?) as contributor_id",
        [list(column) for column in zip(*pairs, strict=True)],
    )
    sections = _sections(scope.chosen, _TEAM_PEOPLE, _TEAM_REPOS)
    sections["months"] = months_of(scope.chosen, "from team_people")
    yield from _pages("teams", dict(enumerate(teams, 1)), sections, attention)


def _sections(connection: Connection, people: str, repos: str) -> dict[str, Groups]:
    return {
        name: grouped(connection, query.format(people=people, repos=repos))
        for name, query in _SECTIONS.items()
    }


def _pages(
    kind: str, names: dict[int, str], sections: dict[str, Groups], attention: Attention
) -> Iterator[Page]:
    resting = {
        "key_people": by("contributor_id", attention.key_people),
        "sole_areas": by("contributor_id", attention.sole_areas),
    }
    listed: list[Record] = []
    for key, name in names.items():
        own = {section: rows[key] for section, rows in sections.items()}
        present = [row["contributor_id"] for row in own["people"] if row["is_current"]]
        for section, rows in resting.items():
            own[section] = [row for person in present for row in rows.get(person, ())]
        totals = next(iter(own.pop("totals")), _ONLY_BOTS) | {"key": key, "name": name}
        totals["repos"] = len(own["repos"]) or (0 if totals["has_all_repos"] else None)
        listed.append(totals)
        yield Page(f"{kind}/{key:d}.html", "group.html", {"kind": kind, "totals": totals, **own})
    listed.sort(key=_most_work_first)
    yield Page(f"{kind}.html", "groups.html", {"kind": kind, "groups": listed})


def _most_work_first(totals: Record) -> tuple[bool, int, str]:
    commits = (totals["commits"] or 0) + (totals["agent_commits"] or 0)
    return totals["name"] is None, -commits, totals["name"] or ""
