"""The records of an organization's or a team's answers. Recent is the last 12 months."""

from collections.abc import Collection
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.areas import KeyPerson, SoleArea
from profilehouse.queries.monthly import GroupMonth


class SkillCount(BaseModel):
    canonical_skill: str
    is_language: bool
    people: int


class Member(BaseModel):
    contributor_id: int
    name: str
    is_bot: bool
    is_current: bool  # They belong to it now.
    commits: int | None
    agent_commits: int | None
    recent_credited_commits: int
    last_month: date | None


class GroupRepo(BaseModel):
    repo_id: int
    repo: str
    people: int


class RecentRepo(BaseModel):
    repo_id: int
    repo: str
    credited_commits: int


class Deed(BaseModel):
    """The weightiest commit of a piece of work."""

    repo_id: int
    repo: str
    sha: str
    day: date
    clause: str  # Such as: added a dial
    contributor_id: int
    name: str


class Totals(BaseModel):
    """Without bots. The defaults are those of a group that has nobody else."""

    people: int = 0
    active_people: int = 0  # Those who are active, and still belong to it.
    cut_people: int = 0  # Those whose pages lack some months.
    has_all_repos: bool = False
    has_all_months: bool = False
    commits: int | None = None
    agent_commits: int | None = None
    median_commits: float | None = None
    last_month: date | None = None


class Recent(BaseModel):
    people: int = 0  # Those with a commit for it.
    credited_commits: int = 0
    earlier_commits: int = 0  # The credited commits of the 12 months before.
    features: int | None = None  # Only git tells.
    fixes: int | None = None


class Group(BaseModel):
    """Each list has the weightiest first, but for the months."""

    key: int
    name: str | None  # None stands for everybody of unknown organization.
    company: str | None = None  # As people write its name.
    is_confirmed: bool = True  # False for a domain that only one person has used.
    totals: Totals = Totals()
    recent: Recent = Recent()
    recent_repos: list[RecentRepo]
    deeds: list[Deed]  # The recent few that mattered most.
    people: list[Member]
    repos: list[GroupRepo]
    skills: list[SkillCount]
    months: list[GroupMonth]
    key_people: list[KeyPerson]  # Present members, where their work was for it.
    sole_areas: list[SoleArea]  # Likewise.


def known_share(organizations: Collection[Group]) -> float | None:
    """The percentage of the last year's commits whose employer is known."""
    commits = [(group.name, group.recent.credited_commits) for group in organizations]
    total = sum(count for _, count in commits)
    return 100 * sum(count for name, count in commits if name) / total if total else None
