"""The search page, and a page for each person."""

from collections.abc import Iterator

from profilehouse.queries.profile import profiles_of
from profilehouse.reporting.queries import grouped
from profilehouse.reporting.rendering import Page
from profilehouse.reporting.scope import Scope
from profilehouse.warehouse.connection import column_of, records_of

_SEARCHABLE = """
    select
        count(*) as people,
        count(*) - (select count(distinct contributor_id) from skills) as without_skills,
        count(*) filter (not has_all_repos) as without_all_repos
    from dim_contributor
"""
_NEIGHBOURS = """
    select contributor_id, other_contributor_id, other_name, count(*) as repos
    from shared_repos
    group by contributor_id, other_contributor_id, other_name
    qualify row_number() over (
        partition by contributor_id order by repos desc, other_name, other_contributor_id
    ) <= 6
    order by repos desc, other_name, other_contributor_id
"""


def people_pages(scope: Scope) -> Iterator[Page]:
    yield Page("people.html", "people.html", records_of(scope.chosen, _SEARCHABLE)[0])
    neighbours = grouped(scope.chosen, _NEIGHBOURS)
    ids = column_of(scope.chosen, "select contributor_id from dim_contributor")
    for profile in profiles_of(scope.whole, ids):
        person_id = profile.person["contributor_id"]
        figures = vars(profile) | {"neighbours": neighbours[person_id]}
        yield Page(f"people/{person_id:d}.html", "person.html", figures)
