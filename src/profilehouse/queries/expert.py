"""A person whom a search finds, and the evidence."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.commit_evidence import CommitEvidence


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

    @property
    def active_months(self) -> int | None:
        return min(item.active_months for item in self.evidence) or None

    @property
    def commits(self) -> int | None:
        return min(item.commits.commits if item.commits else 0 for item in self.evidence) or None

    @property
    def last_month(self) -> date | None:
        months = [item.last_month for item in self.evidence if item.last_month]
        return min(months) if len(months) == len(self.evidence) else None
