"""Finds the people who know some things, with the evidence from their commits or their pages."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from profilehouse.queries.commit_evidence import commit_evidence
from profilehouse.queries.expert import Evidence, Expert, ListedEvidence
from profilehouse.queries.search import nearest, plain
from profilehouse.queries.terms import Place, Term
from profilehouse.warehouse.connection import Connection, column_of, records_of


class Scope(NamedTuple):
    """Whom to search. None sets no limit."""

    repo_ids: list[int] | None = None
    organizations: list[str] | None = None
    people: list[int] | None = None


class Searched(NamedTuple):
    with_skills: int
    without_skills: int
    with_capped_skills: int


class Miss(NamedTuple):
    kind: str
    typed: str
    near: list[str]


# Prose counts, so that people whose cards are cut off are not lost without a word.
_IN_SCOPE = """
    select contributor_id, name, organization, last_month, has_capped_skills, is_active
    from dim_contributor inner join fact_person_status using (contributor_id)
    left join dim_organization using (organization_id)
    where not is_bot
        and ($organizations::varchar[] is null
            or list_contains([lower(one) for one in $organizations], lower(organization)))
        and ($people::bigint[] is null or list_contains($people, contributor_id))
        and ($repo_ids::bigint[] is null or contributor_id in (
            select contributor_id
            from (
                from bridge_contributor_repo
                union all by name from bridge_repo_mention
                union all by name select contributor_id, repo_id from fact_work
            )
            where list_contains($repo_ids, repo_id)
        ))
"""
# A card's month weighs like one new commit. Commits elsewhere only keep a person in the list.
_LISTED = """
    select
        contributor_id, repo_names, active_months, last_month, is_on_profile_list,
        coalesce(card_months, 0) as score
    from skill_experts
    left join (
        select contributor_id, max(active_months) as card_months from skill_evidence
        where canonical_skill = $1 and source = 'page'
        group by contributor_id
    ) using (contributor_id)
    where canonical_skill = $1
"""
_ANYWHERE = """
    select 1 from dim_skill where canonical_skill = $1
    union all select 1 from dim_path where regexp_matches(path, $2)
    union all select 1 from fact_commit where regexp_matches(subject, $2)
    limit 1
"""
_SEARCHED = f"""
    select count(*) filter (is_listed), count(*) filter (not is_listed),
        count(*) filter (has_capped_skills)
    from (
        select has_capped_skills, contributor_id in (
            select contributor_id from bridge_contributor_skill
            union select contributor_id from bridge_repo_skill
            union select credited_id from fact_commit where credited_id is not null
        ) as is_listed
        from ({_IN_SCOPE})
    )
"""


def find_experts(
    connection: Connection,
    terms: list[Term],
    scope: Scope,
    place: Place | None = None,
    since: date | None = None,
) -> list[Expert]:
    """People with evidence of every term: the active first, then the strongest."""
    wanted: list[Term | None] = [*terms] or [None]
    found = [dict(_evidence(connection, term, scope, place)) for term in wanted]
    experts = []
    for key, name, organization, last_active, _, is_active in connection.execute(
        _IN_SCOPE, scope._asdict()
    ).fetchall():
        own = [evidence[key] for evidence in found if key in evidence]
        months = (item.last_month or last_active or date.min for item in own)
        if len(own) == len(found) and min(months) >= (since or date.min):
            expert = Expert(contributor_id=key, name=name, organization=organization, evidence=own)
            experts.append(((is_active is False, *_strongest_then_latest(expert)), expert))
    return [expert for _, expert in sorted(experts)]


def _evidence(
    connection: Connection, term: Term | None, scope: Scope, place: Place | None
) -> Iterator[tuple[int, Evidence]]:
    commits = commit_evidence(connection, term, place, scope.repo_ids)
    rows = records_of(connection, _LISTED, term.skill) if term and not place else []
    listed = {row["contributor_id"]: ListedEvidence(**row) for row in rows}
    label = " in ".join([*([term.label] if term else []), *([place.typed] if place else [])])
    for key in commits.keys() | listed.keys():
        own = listed.get(key)
        # A list that was made from these commits adds nothing to them.
        is_repeat = key in commits and own and not (own.score or own.is_on_profile_list)
        yield (
            key,
            Evidence(label=label, commits=commits.get(key), listed=None if is_repeat else own),
        )


def _strongest_then_latest(expert: Expert) -> tuple[bool, float, int, str, int]:
    is_passer_by = any(item.is_passing for item in expert.evidence)
    score = min(item.score for item in expert.evidence)
    latest = (expert.last_month or date.min).toordinal()
    return is_passer_by, -score, -latest, plain(expert.name), expert.contributor_id


def count_searched(connection: Connection, scope: Scope) -> Searched:
    return Searched(*connection.execute(_SEARCHED, scope._asdict()).fetchall()[0])


def misses(
    connection: Connection, terms: list[Term], scope: Scope, place: Place | None
) -> Iterator[Miss]:
    """The terms, organization and path that were asked for and are nowhere in the warehouse."""
    for term in terms:
        if not column_of(connection, _ANYWHERE, term.skill, term.pattern):
            skills = "select canonical_skill from dim_skill"
            yield Miss("skill", term.label, nearest(connection, term.label, skills))
    known = "select organization from dim_organization"
    for typed in scope.organizations or ():
        if not column_of(connection, f"{known} where lower(organization) = lower(?)", typed):
            yield Miss("organization", typed, nearest(connection, typed, known))
    if place and not place.path_ids:
        folders = "select folder from dim_path where is_at_head"
        yield Miss("path", place.typed, nearest(connection, place.typed, folders))
