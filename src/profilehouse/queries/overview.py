"""The whole collection at a glance, without bots."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.group_records import SkillCount
from profilehouse.queries.monthly import GroupMonth, months_query
from profilehouse.warehouse.connection import Connection, records_of


class Totals(BaseModel):
    people: int
    active_people: int
    bots: int
    organizations: int | None  # The confirmed ones.
    unaffiliated: int  # People of unknown organization.
    commits: int | None
    agent_commits: int | None
    median_commits: float | None
    whole_histories: int
    without_skills: int  # People whose pages lack them.
    without_all_repos: int
    watched: int  # People whose silence would have been seen.


class Newcomers(BaseModel):
    month: date
    people: int


class Retention(BaseModel):
    """Of all newcomers who have been here for that long."""

    months_since: int
    people: int
    committing_pct: float
    unknown_pct: float


class Mix(BaseModel):
    """A row of `work_mix`."""

    source: str
    people: int
    features: int
    bugs: int
    feature_pct: float


class Score(BaseModel):
    """A row of `score_distributions`."""

    score: str
    people: int
    lower_quartile_pct: float
    median_pct: float
    upper_quartile_pct: float


class AiBand(BaseModel):
    """A row of `ai_usage_and_quality`."""

    ai_usage: str
    people: int
    median_correctness_pct: float | None
    median_maintainability_pct: float | None


class Overview(BaseModel):
    totals: Totals
    months: list[GroupMonth]
    skills: list[SkillCount]
    newcomers: list[Newcomers]
    retention: list[Retention]
    mixes: list[Mix]
    scores: list[Score]
    ai_bands: list[AiBand]


_SECTIONS = {
    "totals": """
        select
            count(*) as people,
            count(*) filter (status.is_active) as active_people,
            (select count(*) from dim_contributor where is_bot) as bots,
            (select nullif(count(distinct organization), 0) from organization_people
                where is_confirmed) as organizations,
            count(*) filter (organization_id is null) as unaffiliated,
            sum(commits) as commits,
            sum(agent_commits) as agent_commits,
            median(commits) as median_commits,
            count(*) filter (has_all_months) as whole_histories,
            count(*) filter (
                source = 'page' and contributor_id not in (select contributor_id from skills)
            ) as without_skills,
            count(*) filter (source = 'page' and not has_all_repos) as without_all_repos,
            count(status.seen_until) as watched
        from dim_contributor inner join fact_person_status as status using (contributor_id)
        where not is_bot
    """,
    "months": months_query("select 0 as key, contributor_id from dim_contributor"),
    "skills": """
        select is_language, canonical_skill, count(*) as people from contributor_skills
        where not is_bot group by all order by people desc, canonical_skill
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
            months_since, sum(people) as people,
            100 * sum(active_people) / sum(people) as committing_pct,
            100 * sum(unknown_people) / sum(people) as unknown_pct
        from cohort_retention where months_since between 1 and 12
        group by months_since order by months_since
    """,
    "mixes": "from work_mix where is_total and feature_pct is not null order by source desc",
    "scores": "from score_distributions",
    "ai_bands": "from ai_usage_and_quality order by band",
}


def overview_of(connection: Connection) -> Overview:
    found = {name: records_of(connection, query) for name, query in _SECTIONS.items()}
    return Overview.model_validate({**found, "totals": found["totals"][0]})
