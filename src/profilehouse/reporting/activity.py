"""Commits and people by month, for everybody, or for each organization or team."""

from profilehouse.reporting.queries import Groups, grouped
from profilehouse.warehouse.connection import Connection

MONTHS_AFTER = 12  # A chart goes on for this long after the last commit.

# `members` has key and contributor_id. `work` has their month, commits and agent_commits too.
_MONTHS = f"""
    with members as materialized (
        select key, contributor_id, source, source = 'page' and not has_all_months as is_cut
        from (select key, contributor_id from ({{members}}))
        inner join dim_contributor using (contributor_id) where not is_bot
    ),
    -- A page's stray month, from before the site's own records begin, stretches no chart.
    work as materialized (
        select key, contributor_id, month, commits, agent_commits
        from ({{work}}) inner join members using (key, contributor_id)
        inner join dim_month using (month)
        where (source = 'git' or is_seen_by_pages)
            and commits + coalesce(agent_commits, 0) is distinct from 0
    ),
    expected as (
        select key, contributor_id, month, bool_or(follows_work) as follows_work
        from (
            select key, contributor_id, (month + to_months(later::int))::date as month, true
            from work cross join range(4) as steps (later)
            union all
            select key, contributor_id, month, false
            from members cross join dim_month where source = 'page' and is_seen_by_pages
        ) as months (key, contributor_id, month, follows_work)
        group by all
    ),
    spans as materialized (
        select key, contributor_id, first_month, last_month
        from members inner join seen_spans using (contributor_id)
    ),
    states as (
        select
            expected.*, is_cut, agent_commits, work.month is not null as is_active,
            case when is_active then commits when spans.key is not null then 0 end as known_commits
        from expected
        inner join members using (key, contributor_id)
        left join work using (key, contributor_id, month)
        left join spans on expected.key = spans.key
            and expected.contributor_id = spans.contributor_id
            and expected.month between first_month and last_month
    ),
    counted as (
        select
            key, month, sum(known_commits) as commits, sum(agent_commits) as agent_commits,
            sum(known_commits) filter (not is_cut) as whole_commits,
            sum(known_commits) filter (is_cut) as cut_commits,
            count(*) filter (is_active) as active_people,
            count(*) filter (follows_work and not is_active and known_commits = 0) as quiet_people,
            count(*) filter (known_commits is null and not is_active) as unknown_people
        from states group by all
    ),
    seen as (
        select distinct key, month, 0 as nothing
        from (select distinct key, first_month, last_month from spans)
        inner join dim_month on month between first_month and last_month
    ),
    charted as (
        select key, min(month) as first_month, max(month) as last_month from work group by key
    )
    select
        key, month,
        coalesce(commits, case when coalesce(active_people, 0) = 0 then nothing end)::bigint
            as commits,
        coalesce(agent_commits, commits * 0, nothing)::bigint as agent_commits,
        coalesce(whole_commits, case when coalesce(active_people, 0) = 0 then nothing end)::bigint
            as whole_commits,
        cut_commits::bigint as cut_commits,
        coalesce(active_people, nothing) as active_people,
        coalesce(quiet_people, nothing) as quiet_people,
        coalesce(unknown_people, nothing) as unknown_people
    from charted
    inner join dim_month on month between first_month and last_month + to_months({MONTHS_AFTER})
    left join counted using (key, month)
    left join seen using (key, month)
    order by month
"""


def months_of(connection: Connection, members: str, work: str | None = None) -> Groups:
    """By key. Quiet means no commit in the month, and one in the three before it."""
    work = work or f"from ({members}) inner join fact_contributor_month using (contributor_id)"
    return grouped(connection, _MONTHS.format(members=members, work=work))
