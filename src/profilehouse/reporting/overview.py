"""The first page."""

from profilehouse.reporting.queries import Record, from_first_activity
from profilehouse.reporting.rendering import Page
from profilehouse.warehouse.connection import Connection, records_of

_TOTALS = """
    select
        count(*) as people,
        count(distinct organization_id) as organizations,
        count(*) filter (organization_id is null) as unaffiliated,
        sum(commits) as commits,
        median(commits) as median_commits,
        count(*) filter (has_all_months) as whole_histories,
        count(captured_at) as dated,
        (select count(*) from dim_contributor where is_bot) as bots,
        (select count(distinct repo_id) from contributor_repos) as repos,
        (select count(distinct contributor_id) from skill_experts) as with_skills,
        (select count(*) from drifting_contributors) as drifting
    from dim_contributor
    where not is_bot
"""
_SECTIONS = {
    "months": """
        select *, commits - coalesce(whole_history_commits, 0) as incomplete_commits
        from monthly_activity order by month
    """,
    "skills": """
        select is_language, canonical_skill, count(*) as people from skill_experts
        group by is_language, canonical_skill
        qualify row_number() over (
            partition by is_language order by people desc, canonical_skill
        ) <= 8
        order by people desc, canonical_skill
    """,
    "organizations": """
        from organizations where organization is not null
        order by people desc, organization limit 8
    """,
    "repos": """
        select repo_id, repo, count(*) as people from repo_contributions
        group by all order by people desc, repo limit 8
    """,
    "newcomers": """
        select month, count(contributor_id) as people
        from dim_month left join newcomers on month = first_month
        where month between (select min(first_month) from newcomers)
            and (select max(month) from monthly_activity where known_people > 0)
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
    "drifting": """
        from drifting_contributors order by last_month desc, name, contributor_id limit 5
    """,
    "mixes": "from work_mix where is_total and feature_pct is not null order by source desc",
    "scores": "from score_distributions",
    "ai_bands": "from ai_usage_and_quality order by band",
}


def overview_page(connection: Connection, health: dict[int, Record]) -> Page:
    sections = {name: records_of(connection, query) for name, query in _SECTIONS.items()}
    sections["months"] = from_first_activity(sections["months"])
    totals = records_of(connection, _TOTALS)[0]
    return Page("index.html", "overview.html", {**sections, "totals": totals, "health": health})
