"""A person whom a search finds, and the evidence."""

from datetime import date
from textwrap import shorten

from pydantic import BaseModel, computed_field

from profilehouse.queries.commit_evidence import CommitEvidence
from profilehouse.wording import counted

_SUBJECT_WIDTH = 80


class ListedEvidence(BaseModel):
    repo_names: str | None
    active_months: int | None
    last_month: date | None
    is_on_profile_list: bool
    score: float


class Evidence(BaseModel):
    label: str
    commits: CommitEvidence | None
    listed: ListedEvidence | None

    @property
    def sources(self) -> list[CommitEvidence | ListedEvidence]:
        return [source for source in (self.commits, self.listed) if source]

    @property
    def score(self) -> float:
        return max(source.score for source in self.sources)

    @property
    def is_passing(self) -> bool:
        """Nothing shows it but a passer-by's commits, or one month of a card."""
        is_expert = self.commits and self.commits.is_expert
        return not (is_expert or (self.listed and self.listed.score > 1))

    @property
    def active_months(self) -> int:
        return max(source.active_months or 0 for source in self.sources)

    @property
    def last_month(self) -> date | None:
        return max(filter(None, (source.last_month for source in self.sources)), default=None)


class Expert(BaseModel):
    """Of several terms, the least shown one decides each figure."""

    contributor_id: int
    name: str
    organization: str | None
    evidence: list[Evidence]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def active_months(self) -> int | None:
        return min(item.active_months for item in self.evidence) or None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def commits(self) -> int | None:
        return min(item.commits.commits if item.commits else 0 for item in self.evidence) or None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def last_month(self) -> date | None:
        months = [item.last_month for item in self.evidence if item.last_month]
        return min(months) if len(months) == len(self.evidence) else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def why(self) -> str:
        return " ".join(map(_reason, self.evidence))


def _reason(evidence: Evidence) -> str:
    commits = [_in_commits(evidence.commits)] if evidence.commits else []
    lists = [_in_lists(evidence.listed, is_all=not commits)] if evidence.listed else []
    return f"{evidence.label}: {'; also '.join(commits + lists)}."


def _in_commits(evidence: CommitEvidence) -> str:
    details = [f"in {evidence.repo_names}, {evidence.why}"]
    if evidence.files:
        mainly = "mainly " if evidence.files > 1 else ""
        where = f", {mainly}in {evidence.folder}" if evidence.folder else ""
        details.append(counted(evidence.files, "file") + where)
    if evidence.subject:
        details.append(f'for example "{shorten(evidence.subject, _SUBJECT_WIDTH)}"')
    return "; ".join(details)


def _in_lists(evidence: ListedEvidence, *, is_all: bool) -> str:
    if not evidence.repo_names:
        return f"on the profile's list{' only' if is_all else ''}"
    places = evidence.repo_names
    if evidence.active_months and evidence.last_month:
        months = counted(evidence.active_months, "active month")
        at_least = "at least " if ", " in places else ""
        places += f" ({at_least}{months}, the last in {evidence.last_month:%b %Y})"
    listed = ", and on the profile's list" if evidence.is_on_profile_list else ""
    return f"in {places}{listed}"
