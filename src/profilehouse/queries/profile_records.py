"""The records of a person's profile. None always means unknown, and never an empty list."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel


class Contributor(BaseModel):
    """Their rows of `contributors` and `person_status`."""

    contributor_id: int
    name: str
    source: Literal["page", "git", "forge"]
    summary: str | None
    summary_model: str | None  # The language model that rewrote it.
    organization: str | None
    organization_source: str | None
    is_bot: bool
    last_work_day: date | None
    is_active: bool | None
    is_quiet: bool | None
    has_left: bool
    has_history_ended: bool
    commits: int | None
    agent_commits: int | None
    credited_commits: int | None
    ai_assisted_commits: int | None
    coauthored_commits: int | None
    features: int | None
    bugs: int | None
    feature_pct: float | None
    lines_of_code: int | None
    lines_added: int | None
    lines_deleted: int | None
    active_months: int | None
    first_month: date | None
    last_month: date | None
    network_size: int | None
    organization_size: int | None
    shared_repo_size: int | None
    captured_at: datetime | None
    has_all_months: bool
    has_all_repos: bool
    has_skills: bool
    has_capped_skills: bool


class ActivityMonth(BaseModel):
    month: date
    commits: int | None  # 0 if it was quiet, None if no capture could have seen it.
    features: int | None
    agent_commits: int | None = None


class WorkMonth(ActivityMonth):
    narrative: str | None
    narrative_model: str | None


class Skill(BaseModel):
    skill: str
    canonical_skill: str


class RepoCard(BaseModel):
    repo_id: int
    repo: str
    source: str
    first_month: date | None
    last_month: date | None
    active_months: int | None
    languages: list[Skill] | None
    skills: list[Skill] | None


class Mention(BaseModel):
    repo_id: int | None
    repo: str


class Profile(BaseModel):
    person: Contributor
    activity: list[ActivityMonth]  # Oldest first, with no month left out.
    history: list[WorkMonth]  # Active months, newest first.
    scores: dict[str, float | None] | None  # By column of `quality_metrics`.
    languages: list[Skill] | None  # The profile's own lists; from git, all that the files show.
    skills: list[Skill] | None
    cards: list[RepoCard]  # Newest first. Some may be missing unless person.has_all_repos.
    members: list[str | None]  # Bare names; None for one who was forgotten.
    mentions: list[Mention]  # Repositories that only the prose names.
    is_cut: bool  # Each copy of their latest page stops short, if only in its last list.
