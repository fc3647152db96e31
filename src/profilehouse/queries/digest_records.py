"""The records of a digest. Bots are in none of its figures."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from profilehouse.queries.pieces import Piece
from profilehouse.spans import Span


class DigestFigures(BaseModel):
    """None is unknown. Pull requests need a forge, and reviews a forge or trailers."""

    credited_commits: int
    people: int  # Those credited with a commit.
    newcomers: int
    quiet: int
    features: int
    fixes: int
    releases: int | None
    affiliated_pct: float | None  # The share of commits whose employer is known.
    ai_commits: int
    ai_pct: float | None
    reviews: int | None  # Of others' commits.
    request_reviews: int | None  # One for each pull request and reviewer, landed or not.
    merges: int | None  # Of others' work.
    opened_requests: int | None = None
    merged_requests: int | None = None
    median_hours_to_first_review: float | None = None
    median_hours_to_merge: float | None = None
    merged_unreviewed_pct: float | None = None


class Place(BaseModel):
    repo: str
    credited_commits: int
    earlier_credited_commits: int
    people: int
    earlier_people: int


class Carrier(BaseModel):
    contributor_id: int
    name: str
    organization: str | None
    credited_commits: int
    earlier_credited_commits: int
    reviews: int
    earlier_reviews: int
    request_reviews: int
    earlier_request_reviews: int
    merges: int
    earlier_merges: int


class EmployerShare(BaseModel):
    organization: str
    commits_pct: float
    earlier_commits_pct: float | None


class Newcomer(BaseModel):
    contributor_id: int
    name: str
    credited_commits: int


class QuietPerson(BaseModel):
    """One of `drifting_contributors`, whose silence reached three months in the period."""

    contributor_id: int
    name: str
    last_work_day: date
    has_left: bool


class Release(BaseModel):
    repo: str
    tag: str


class DutyRisk(BaseModel):
    """One person did most of a repository's work of one kind, and had not the period before."""

    repo: str
    duty: Literal["commits", "merges", "reviews"]
    contributor_id: int
    name: str
    done: int
    total: int
    earlier_done: int
    earlier_total: int


class FolderRisk(BaseModel):
    """One active person knows the folder, and either it is new or they went quiet."""

    repo: str
    area: str
    lines: int
    contributor_id: int
    name: str
    cause: Literal["new", "quiet"]


class Digest(BaseModel):
    span: Span
    earlier_span: Span | None
    known_until: date | None  # The warehouse's newest day, if the period goes on after it.
    repos: list[str]  # Those in which there was work, the busiest first.
    patterns: list[str]  # The repositories that were asked for.
    groups: list[str]  # The teams and organizations that were asked for.
    is_partial: bool  # Some of a history or of a forge is unread.
    figures: DigestFigures
    earlier: DigestFigures | None
    places: list[Place]  # The same repositories, with their figures.
    built: list[Piece]
    fixed: list[Piece]
    releases: list[Release]
    carriers: list[Carrier]
    employers: list[EmployerShare]
    newcomers: list[Newcomer]
    quiet: list[QuietPerson]
    duty_risks: list[DutyRisk]
    folder_risks: list[FolderRisk]
