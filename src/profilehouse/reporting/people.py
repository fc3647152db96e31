"""The search page, and a page for each person."""

from collections.abc import Iterator
from itertools import dropwhile

from profilehouse.queries.git_work import git_work_of
from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import ActivityMonth, Profile
from profilehouse.reporting.activity import MONTHS_AFTER
from profilehouse.reporting.queries import grouped
from profilehouse.reporting.rendering import Page
from profilehouse.reporting.scope import Scope
from profilehouse.reporting.teams import Teams, teams_by_person
from profilehouse.warehouse.connection import column_of, records_of

_SEARCHABLE = """
    select
        count(*) as people,
        count(*) filter (
            source = 'page' and contributor_id not in (select contributor_id from skills)
        ) as without_skills,
        count(*) filter (source = 'page' and not has_all_repos) as without_all_repos
    from dim_contributor
"""
_NEIGHBOURS = """
    select contributor_id, other_contributor_id, other_name, count(*) as repos
    from shared_repos
    where contributor_id in (select contributor_id from dim_contributor where source = 'page')
    group by contributor_id, other_contributor_id, other_name
    qualify row_number() over (
        partition by contributor_id order by repos desc, other_name, other_contributor_id
    ) <= 6
    order by repos desc, other_name, other_contributor_id
"""
_JOBS = """
    select contributor_id, organization, min(first_month) as first_month,
        max(last_month) as last_month
    from affiliations where organization is not null and first_month is not null
    group by all order by last_month desc nulls first, organization
"""


def people_pages(scope: Scope, teams: Teams) -> Iterator[Page]:
    yield Page("people.html", "people.html", records_of(scope.chosen, _SEARCHABLE)[0])
    neighbours, jobs = grouped(scope.chosen, _NEIGHBOURS), grouped(scope.chosen, _JOBS)
    own_teams = teams_by_person(teams)
    ids = column_of(scope.chosen, "select contributor_id from dim_contributor")
    work = git_work_of(scope.whole, ids)
    for profile in profiles_of(scope.whole, ids):
        person_id = profile.person.contributor_id
        figures = vars(profile) | {
            "activity": _charted(profile),
            "work": work.pop(person_id),
            "neighbours": neighbours[person_id],
            "jobs": jobs[person_id],
            "teams": own_teams.get(person_id, []),
        }
        yield Page(f"people/{person_id:d}.html", "person.html", figures)


def _charted(profile: Profile) -> list[ActivityMonth]:
    """Nobody is quiet before their first commit, though those months may be unknown."""
    months = list(
        dropwhile(lambda one: one.commits == 0 and not one.agent_commits, profile.activity)
    )
    worked = [place for place, one in enumerate(months) if one.commits or one.agent_commits]
    if not worked:  # All of their months are older than the site's own records.
        return []
    return months[: worked[-1] + 1 + MONTHS_AFTER] if profile.person.source == "git" else months
