"""Finds the people who show some skills, with the evidence."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from profilehouse.queries.search import nearest
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.format import read_settings


class Scope(NamedTuple):
    """Whom to search. A repository is owner/name, or a bare name under any owner."""

    repo: str | None = None
    organization: str | None = None


class Evidence(NamedTuple):
    skill: str
    repo_names: str | None
    active_months: int | None
    last_month: date | None
    is_on_profile_list: bool


class Expert(NamedTuple):
    contributor_id: int
    name: str
    organization: str | None
    evidence: list[Evidence]

    @property
    def active_months(self) -> int | None:
        """Of several skills, the least shown one decides."""
        return min(item.active_months or 0 for item in self.evidence) or None

    @property
    def last_month(self) -> date | None:
        months = [item.last_month for item in self.evidence if item.last_month]
        return min(months) if len(months) == len(self.evidence) else None


class Searched(NamedTuple):
    with_skills: int
    without_skills: int
    with_capped_skills: int


class Miss(NamedTuple):
    kind: str
    typed: str
    near: list[str]


_NAMED_REPOS = "select repo_id from dim_repo where lower($repo) in (lower(repo), lower(repo_name))"
# Prose counts, so that people whose cards are cut off are not lost without a word.
_IN_SCOPE = f"""
    select contributor_id, has_capped_skills
    from dim_contributor left join dim_organization using (organization_id)
    where not is_bot
        and ($organization is null or lower(organization) = lower($organization))
        and ($repo is null or contributor_id in (
            select contributor_id
            from (from bridge_contributor_repo union all by name from bridge_repo_mention)
            where repo_id in ({_NAMED_REPOS})
        ))
"""
_EVIDENCE = f"""
    select
        contributor_id, name, organization,
        canonical_skill, repo_names, active_months, last_month, is_on_profile_list
    from skill_experts semi join ({_IN_SCOPE}) using (contributor_id)
    where canonical_skill = $skill
        and ($since is null or coalesce(last_month, last_active_month) >= $since)
"""
_SEARCHED = f"""
    select count(*) filter (is_listed), count(*) filter (not is_listed),
        count(*) filter (has_capped_skills)
    from (
        select has_capped_skills, contributor_id in (
            select contributor_id from bridge_contributor_skill
            union select contributor_id from bridge_repo_skill
        ) as is_listed
        from ({_IN_SCOPE})
    )
"""


def canonical_skills(connection: Connection, typed: Iterable[str]) -> list[str]:
    """Under the words that the warehouse was built with, each skill once."""
    vocabulary = load_vocabulary(read_settings(connection).get("words", ""))
    return list(dict.fromkeys(map(vocabulary.canonical, typed)))


def find_experts(
    connection: Connection, skills: list[str], scope: Scope, since: date | None = None
) -> list[Expert]:
    """People with all of the canonical skills, the longest evidence first. Scores play no part."""
    found: defaultdict[tuple[Any, ...], list[Evidence]] = defaultdict(list)
    for skill in skills:
        parameters = scope._asdict() | {"skill": skill, "since": since}
        for row in connection.execute(_EVIDENCE, parameters).fetchall():
            found[row[:3]].append(Evidence(*row[3:]))
    experts = [Expert._make((*who, own)) for who, own in found.items() if len(own) == len(skills)]
    return sorted(experts, key=_longest_then_latest)


def _longest_then_latest(expert: Expert) -> tuple[int, int, str, int]:
    latest = (expert.last_month or date.min).toordinal()
    return -(expert.active_months or 0), -latest, expert.name, expert.contributor_id


def count_searched(connection: Connection, scope: Scope) -> Searched:
    return Searched(*connection.execute(_SEARCHED, scope._asdict()).fetchall()[0])


def misses(connection: Connection, skills: list[str], scope: Scope) -> list[Miss]:
    """What was asked for and is nowhere in the warehouse."""
    asked = [("skill", skill, "select canonical_skill from dim_skill") for skill in skills]
    if scope.repo:
        column = "repo" if "/" in scope.repo else "repo_name"
        asked.append(("repository", scope.repo, f"select {column} from dim_repo"))
    if scope.organization:
        choices = "select organization from dim_organization"
        asked.append(("organization", scope.organization, choices))
    return [
        Miss(kind, typed, nearest(connection, typed, choices))
        for kind, typed, choices in asked
        if not column_of(connection, f"from ({choices}) where lower(#1) = lower(?) limit 1", typed)
    ]
