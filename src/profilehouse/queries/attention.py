"""What needs attention: work that rests on one person or nobody, who is busy, who stopped."""

from collections.abc import Collection, Iterator
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.areas import Place, SoleArea
from profilehouse.queries.contents import WINDOWS
from profilehouse.queries.duties import Holder, Kind
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.sections import sections_by
from profilehouse.warehouse.connection import Connection, records_of


class SoleRepo(BaseModel):
    repo_id: int
    repo: str
    is_dormant: bool | None
    last_month: date | None
    contributor_id: int
    name: str
    work_pct: float
    recent_pct: float | None  # Of its last year's commits.


class UnknownArea(Place):
    """A folder that no active person knows, unlike the one above it."""

    lines: int
    is_dormant: bool | None
    recent_credited_commits: int | None
    contributor_id: int | None  # The best of its experts, who is gone or knows it too little.
    name: str | None
    why: str | None


class SoleDuty(BaseModel):
    """One person did most of a repository's merging, reviewing or releasing in its last year."""

    repo_id: int
    repo: str
    kind: Kind
    total: int
    first: Holder
    second: Holder | None


class Risks(BaseModel):
    """Each list has the largest first, and dormant repositories last."""

    judged_repos: int  # Those for which it is known on how many people they rest.
    sole_repos: list[SoleRepo]
    sole_duties: list[SoleDuty]  # Of live repositories.
    sole_areas: list[SoleArea]
    unknown_areas: list[UnknownArea]


class BusyPerson(BaseModel):
    contributor_id: int
    name: str
    organization: str | None
    credited_commits: int
    reviewed_commits: int | None  # These three are None where only a page shows the work.
    merged_commits: int | None
    reviewed_requests: int | None
    last_work_day: date


class StoppedPerson(BaseModel):
    """A row of `drifting_contributors`."""

    contributor_id: int
    name: str
    organization: str | None
    credited_commits: int | None
    active_months: int
    last_work_day: date
    is_quiet: bool | None
    has_left: bool


_UNKNOWN = """
    with unknown as materialized (
        select * exclude (contributor_id, name) from area_risk
        where active_experts = 0 and {chosen}
    )
    select unknown.*, is_dormant, contributor_id, name, why
    from unknown
    anti join unknown as above
        on unknown.repo_id = above.repo_id and unknown.parent_area = above.area
    inner join dim_repo on unknown.repo_id = dim_repo.repo_id
    left join area_experts as best
        on unknown.repo_id = best.repo_id and unknown.area = best.area and rank = 1
    where not unknown.is_slight
"""
# A person's page and their git history tell of the same commits, so the larger count stands.
_BUSY = f"""
    with in_git as (
        select
            contributor_id, sum(commits + agent_commits) as commits,
            sum(reviewed_commits) as reviewed, sum(merged_commits) as merged,
            sum(reviewed_requests) as requests
        from fact_work cross join {WINDOWS}
        where is_counted and coalesce(day, last_day(month)) >= lately_since group by all
    ),
    on_pages as (
        select contributor_id, sum(commits) as commits
        from fact_contributor_month cross join {WINDOWS}
        semi join (from dim_contributor where source = 'page') using (contributor_id)
        where last_day(month) >= lately_since group by all
    )
    select
        contributor_id, name, organization, status.last_work_day,
        greatest(in_git.commits, on_pages.commits, 0) as credited_commits,
        reviewed as reviewed_commits, merged as merged_commits, requests as reviewed_requests
    from (select contributor_id, name, organization from contributors where not is_bot)
    inner join fact_person_status as status using (contributor_id)
    left join in_git using (contributor_id)
    left join on_pages using (contributor_id)
    where is_active and not is_quiet
    order by credited_commits desc, reviewed_commits + reviewed_requests desc, name, contributor_id
"""
_STOPPED = """
    from drifting_contributors
    inner join (select contributor_id, credited_commits from dim_contributor) using (contributor_id)
    anti join (from fact_person_status where has_history_ended) using (contributor_id)
    order by is_quiet is not true, credited_commits desc, name, contributor_id
"""


def risks_in(connection: Connection, repos: Collection[RepoProfile]) -> Risks:
    ids = [repo.health.repo_id for repo in repos]
    found = sections_by(connection, "repo_id", ids, {"rows": _UNKNOWN}).values()
    unknown = [UnknownArea(**row) for own in found for row in own["rows"]]
    dormant = {repo.health.repo_id for repo in repos if repo.health.is_dormant}

    def largest_first(area: SoleArea | UnknownArea) -> tuple[bool, int, str, str]:
        return area.repo_id in dormant, -area.lines, area.repo, area.area

    sole = sorted((repo for repo in repos if _rests_on(repo) == 1), key=_busiest_first)
    areas = (area for repo in repos for area in repo.sole_areas)
    duties = (duty for repo in repos if not repo.health.is_dormant for duty in _sole_duties(repo))
    return Risks(
        judged_repos=sum(_rests_on(repo) is not None for repo in repos),
        sole_repos=[_sole_repo(repo) for repo in sole],
        sole_duties=sorted(duties, key=lambda duty: -duty.first.done),
        sole_areas=sorted(areas, key=largest_first),
        unknown_areas=sorted(unknown, key=largest_first),
    )


def busy_people(connection: Connection) -> list[BusyPerson]:
    """Those who are active and not quiet, with their work of the last three months."""
    return [BusyPerson(**row) for row in records_of(connection, _BUSY)]


def stopped_people(connection: Connection) -> list[StoppedPerson]:
    """The quiet first, then the most commits. Nobody whose history as read ends with their work."""
    return [StoppedPerson(**row) for row in records_of(connection, _STOPPED)]


def _rests_on(repo: RepoProfile) -> int | None:
    """Without a reading there are no key people, and the absence factor of all time stands in."""
    return repo.risk.truck_factor if repo.risk else repo.health.absence_factor


def _busiest_first(repo: RepoProfile) -> tuple[bool, int]:
    commits = repo.risk.recent_commits if repo.risk else repo.health.commits
    return bool(repo.health.is_dormant), -(commits or 0)


def _sole_duties(repo: RepoProfile) -> Iterator[SoleDuty]:
    for duty in repo.duties:
        first, second, *_ = *duty.holders, None
        if first and 2 * first.done > duty.total > 1:
            yield SoleDuty(**dict(repo.health), **dict(duty), first=first, second=second)


def _sole_repo(repo: RepoProfile) -> SoleRepo:
    if repo.risk:
        person = dict(repo.key_people[0], work_pct=repo.key_people[0].weight_pct)
    else:
        share = 100 * repo.people[0].commits / repo.health.commits
        person = dict(repo.people[0], work_pct=share, recent_pct=None)
    return SoleRepo.model_validate(person | dict(repo.health))
