"""What a warehouse has answers about, and the days that its answers are of."""

from datetime import date, datetime
from urllib.parse import quote

from pydantic import BaseModel

from profilehouse.queries.teams import Teams, teams_of
from profilehouse.warehouse.connection import Connection, column_of, records_of

WINDOWS = """(
    select max(as_of) as as_of, max(recent_since) as recent_since, max(lately_since) as lately_since
    from fact_person_status
)"""
# Somebody who only directs an agent, reviews or merges has no row in contributor_repos.
REPO_IDS = """
    select repo_id from contributor_repos
    union select repo_id from fact_work semi join dim_contributor using (contributor_id)
"""
ORGANIZATION_IDS = """
    select organization, coalesce(organization_id, 0) as organization_id
    from (select organization from contributors union select organization from organization_people)
    left join dim_organization using (organization)
"""
# Each person's work from the one source that their totals come from. As in person_status, a month
# stands as its last day.
DATED_WORK = f"""
    select * replace (least(day, as_of) as day) from (
        select
            contributor_id, own.organization_id, repo_id, coalesce(day, last_day(month)) as day,
            own.commits + own.agent_commits as credited_commits, own.features, fixes
        from fact_work as own inner join dim_contributor using (contributor_id)
        where source != 'page' and is_counted and not is_bot
        union all
        select
            contributor_id, own.organization_id, null, last_day(month), own.commits, null, null
        from fact_contributor_month as own inner join dim_contributor using (contributor_id)
        where source = 'page' and not is_bot
    ) cross join {WINDOWS}
    where day is not null
"""


class Contents(BaseModel):
    person_ids: set[int]
    repo_urls: dict[int, str | None]  # By repo_id: its page on a forge.
    organization_ids: dict[str | None, int]  # Those of unknown organization are None, with id 0.
    teams: Teams
    has_pages: bool
    has_commits: bool  # Its people or their repositories have some.
    updated_at: datetime | None
    as_of: date | None
    recent_since: date | None
    lately_since: date | None


_FACTS = f"""
    select
        exists (from dim_contributor where source = 'page') as has_pages,
        exists (from fact_commit)
            or exists (from fact_repo_reading where repo_id in ({REPO_IDS})) as has_commits,
        (select max(finished_at) from runs) as updated_at,
        *
    from {WINDOWS}
"""


def contents_of(connection: Connection) -> Contents:
    urls = f"select repo_id, url from dim_repo where repo_id in ({REPO_IDS})"
    return Contents(
        person_ids=set(column_of(connection, "select contributor_id from dim_contributor")),
        repo_urls={
            key: url and quote(url, safe=":/[]") for key, url in connection.execute(urls).fetchall()
        },
        organization_ids=dict(connection.execute(ORGANIZATION_IDS).fetchall()),
        teams=teams_of(connection),
        **records_of(connection, _FACTS)[0],
    )
