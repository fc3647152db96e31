"""The first page, and the list of skills behind it."""

from collections.abc import Iterator

from profilehouse.queries.repo_records import RepoProfile
from profilehouse.reporting.activity import months_of
from profilehouse.reporting.attention import Attention
from profilehouse.reporting.rendering import Page
from profilehouse.warehouse.connection import Connection, records_of

_TOTALS = """
    select
        count(*) as people,
        (select nullif(count(distinct organization), 0) from organization_people) as organizations,
        count(*) filter (organization_id is null) as unaffiliated,
        sum(commits) as commits,
        sum(agent_commits) as agent_commits,
        median(commits) as median_commits,
        count(*) filter (has_all_months) as whole_histories,
        count(captured_at) as dated,
        (select count(*) from dim_contributor where is_bot) as bots
    from dim_contributor
    where not is_bot
"""
_SECTIONS = {
    "skills": """
        select is_language, canonical_skill, count(*) as people from contributor_skills
        semi join (from dim_contributor where not is_bot) using (contributor_id)
        group by is_language, canonical_skill order by people desc, canonical_skill
    """,
    # A domain that only one person uses is often their own.
    "organizations": """
        select organization, sum(commits + agent_commits)::bigint as commits
        from organization_people where organization is not null
        group by organization having count(*) > 1 order by commits desc, organization limit 8
    """,
    "newcomers": """
        select month, count(contributor_id) as people
        from dim_month left join newcomers on month = first_month
        where month between (select min(first_month) from newcomers)
            and (select max(last_month) from seen_spans)
        group by month order by month
    """,
    "retention": """
        select
            months_since,
            sum(people) as cohort_people,
            100 * sum(active_people) / cohort_people as active_pct,
            100 * sum(quiet_people) / cohort_people as quiet_pct,
            100 * sum(unknown_people) / cohort_people as unknown_pct
        from cohort_retention where months_since between 1 and 12
        group by months_since order by months_since
    """,
    "mixes": "from work_mix where is_total and feature_pct is not null order by source desc",
    "scores": "from score_distributions",
    "ai_bands": "from ai_usage_and_quality order by band",
}


def overview_pages(
    connection: Connection, repos: list[RepoProfile], attention: Attention
) -> Iterator[Page]:
    sections = {name: records_of(connection, query) for name, query in _SECTIONS.items()}
    everybody = "select 0 as key, contributor_id from dim_contributor"
    sections["months"] = months_of(connection, everybody)[0]
    totals = records_of(connection, _TOTALS)[0]
    figures = {**sections, **vars(attention), "totals": totals, "repos": repos}
    yield Page("index.html", "overview.html", figures)
    if sections["skills"]:
        yield Page("skills.html", "skills.html", {"skills": sections["skills"]})
