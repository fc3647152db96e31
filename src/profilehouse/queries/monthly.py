"""Commits and people by month, for everybody, or for each organization or team."""

from datetime import date

from pydantic import BaseModel

MONTHS_AFTER = 12  # A chart goes on for this long after the last commit.


class GroupMonth(BaseModel):
    """None is a month that nothing has seen."""

    month: date
    commits: int | None
    agent_commits: int | None
    whole_commits: int | None  # Of those whose history lacks no month.
    cut_commits: int | None  # Of the others.
    people: int | None  # Those who committed.
    unknown_people: int | None  # Those whose pages could not have seen the month.


_MONTHS = f"""
    with members as materialized (
        select key, contributor_id, source, source = 'page' and not has_all_months as is_cut
        from ({{members}})
        inner join dim_contributor using (contributor_id) where not is_bot
    ),
    -- A page's stray month, from before the site's own records begin, stretches no chart.
    work as materialized (
        select key, contributor_id, month, commits, agent_commits, is_cut
        from ({{work}}) inner join members using (key, contributor_id)
        inner join dim_month using (month)
        where (source != 'page' or is_seen_by_pages)
            and commits + coalesce(agent_commits, 0) is distinct from 0
    ),
    spans as materialized (
        select key, contributor_id, first_month, last_month
        from members inner join seen_spans using (contributor_id)
    ),
    counted as (
        select
            key, month, sum(commits) as commits, sum(agent_commits) as agent_commits,
            sum(commits) filter (not is_cut) as whole_commits,
            sum(commits) filter (is_cut) as cut_commits, count(*) as people
        from work group by all
    ),
    unseen as (
        select key, month, count(*) as unknown_people
        from (
            select key, contributor_id, month
            from members cross join dim_month where source = 'page' and is_seen_by_pages
        ) as expected
        anti join work using (key, contributor_id, month)
        anti join spans on expected.key = spans.key
            and expected.contributor_id = spans.contributor_id
            and month between first_month and last_month
        group by all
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
        case when people is null then nothing else commits end as commits,
        coalesce(agent_commits, nothing) as agent_commits,
        case when people is null then nothing else whole_commits end as whole_commits,
        cut_commits,
        coalesce(people, nothing) as people,
        coalesce(unknown_people, nothing) as unknown_people
    from charted
    inner join dim_month on month between first_month and last_month + to_months({MONTHS_AFTER})
    left join counted using (key, month)
    left join unseen using (key, month)
    left join seen using (key, month)
    order by month
"""


def months_query(members: str, work: str | None = None) -> str:
    """A query for each key's GroupMonths.

    `members` gives only key and contributor_id. `work` also has month, commits and agent_commits.
    """
    work = work or f"from ({members}) inner join fact_contributor_month using (contributor_id)"
    return _MONTHS.format(members=members, work=work)
