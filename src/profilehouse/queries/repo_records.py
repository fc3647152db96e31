"""The records of a repository's answers. Recent is its last 12 months."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.areas import KeyPerson, MainArea, SoleArea
from profilehouse.queries.duties import Duty
from profilehouse.queries.owners import Ownership
from profilehouse.queries.reviews import RepoReviews


class Health(BaseModel):
    """Its rows of `dim_repo` and `repo_health`: all time."""

    repo_id: int
    repo: str
    source: str
    is_read_from_git: bool
    is_partly_read: bool
    is_dormant: bool | None
    is_quiet: bool | None  # It shows no work in the last three months.
    is_covered: bool
    as_of: date | None
    last_work_day: date | None
    first_month: date | None
    last_month: date | None
    contributors: int
    cut_off_people: int
    organizations: int
    commits: int
    agent_commits: int | None
    credited_commits: int
    unplaced_commits: int
    certain_pct: float | None
    affiliated_pct: float | None
    absence_factor: int | None
    elephant_factor: int | None


class Risk(BaseModel):
    """Its row of `repo_risk`."""

    as_of: date
    active_people: int | None
    recent_commits: int | None
    recent_credited_commits: int | None
    recent_absence_factor: int | None
    recent_elephant_factor: int | None
    truck_factor: int | None
    lines: int | None
    orphaned_pct: float | None


class Contribution(BaseModel):
    contributor_id: int
    name: str
    commits: int
    credited_commits: int
    unplaced_commits: int
    last_month: date | None


class RecentPerson(BaseModel):
    contributor_id: int
    name: str
    recent_commits: int | None
    recent_credited_commits: int | None
    recent_pct: float | None


class Employer(BaseModel):
    organization: str | None  # None stands for all that are unknown or unconfirmed.
    commits: int
    commits_pct: float


class AiUse(BaseModel):
    """Declared use in the last 12 months, and in the 12 before."""

    commits: int
    recent_pct: float | None
    earlier_pct: float | None
    main_tool: str | None


class Measure(BaseModel):
    """A row of `quality_by_area`."""

    area: str
    measure: str
    value: float | None
    expected: float | None  # In the repository's code of the same months.


class RepoProfile(BaseModel):
    """Each list has the weightiest first. Only `health` and `people` need no reading."""

    health: Health
    risk: Risk | None
    key_people: list[KeyPerson]
    duties: list[Duty]
    reviews: RepoReviews | None  # None if its forge was not read.
    ownership: Ownership | None  # None if it declares no owners.
    people: list[Contribution]  # The 10 with the most commits ever.
    active_people: list[RecentPerson]  # The 10 with the most recent commits.
    areas: list[MainArea]
    sole_areas: list[SoleArea]
    organizations: list[Employer]  # Of the recent commits.
    ai: AiUse | None
    quality: list[Measure]  # Of the whole repository.
    fix_areas: list[Measure]  # Where fixes are a clearly higher share.
