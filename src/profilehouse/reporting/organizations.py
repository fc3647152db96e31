"""The list of organizations, and a page for each. People of unknown organization have one too."""

from collections.abc import Iterator

from profilehouse.reporting.queries import from_first_activity, grouped
from profilehouse.reporting.rendering import Page
from profilehouse.warehouse.connection import Connection, records_of

# One that has only bots is not in the view, but its bots' pages link to it.
_ORGANIZATIONS = """
    with present as (
        select distinct coalesce(organization_id, 0) as organization_id, organization
        from dim_contributor left join dim_organization using (organization_id)
    )
    select
        organization_id, present.organization, coalesce(people, 0) as people,
        coalesce(repos, 0) as repos, coalesce(commits, 0) as commits, median_commits, last_month,
        coalesce(people_with_all_months, 0) as people_with_all_months
    from present
    left join organizations on present.organization is not distinct from organizations.organization
    order by present.organization is null, people desc nulls last, present.organization
"""
_SECTIONS = {
    "people": """
        select organization, contributor_id, name, is_bot, commits, active_months, last_month
        from contributors order by is_bot, strip_accents(lower(name)), contributor_id
    """,
    "months": "from organization_months order by month",
    "repos": """
        from organization_repos
        qualify row_number() over (partition by organization order by people desc, repo) <= 8
        order by people desc, repo
    """,
    "skills": """
        from organization_skills
        qualify row_number() over (
            partition by organization, is_language order by people desc, canonical_skill
        ) <= 8
        order by people desc, canonical_skill
    """,
}


def organization_pages(connection: Connection) -> Iterator[Page]:
    organizations = records_of(connection, _ORGANIZATIONS)
    yield Page("organizations.html", "organizations.html", {"organizations": organizations})
    sections = {name: grouped(connection, query) for name, query in _SECTIONS.items()}
    for totals in organizations:
        own = {name: rows[totals["organization"]] for name, rows in sections.items()}
        own["months"] = from_first_activity(own["months"])
        file = f"organizations/{totals['organization_id']:d}.html"
        yield Page(file, "organization.html", {"totals": totals, **own})
