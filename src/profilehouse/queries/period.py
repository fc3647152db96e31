"""What a person did in a period, beside the period before."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import Contributor, WorkMonth
from profilehouse.queries.within import Count, closed, within
from profilehouse.spans import Span
from profilehouse.warehouse.connection import Connection, records_of


class Figures(BaseModel):
    """From git. Features, fixes and lines are of their credited commits."""

    commits: int
    agent_commits: int
    features: int
    fixes: int
    lines_added: int | None
    lines_deleted: int | None
    coauthored_commits: int
    reviewed_commits: int
    merges: int  # The times that they merged others' work.
    ai_pct: float | None
    everyone_ai_pct: float | None  # Of all people, in the repositories in which they committed.


class Period(BaseModel):
    person: Contributor
    span: Span
    earlier_span: Span | None
    known_until: date | None  # The warehouse's newest day, if the period goes on after it.
    figures: Figures
    earlier: Figures | None
    repos: list[Count]
    folders: list[Count]
    skills: list[Count]
    months: list[WorkMonth]  # Those that the period touches, each of them whole.


_THEIRS = "with theirs as (from fact_commit where credited_id = $1 and is_counted and {within})"
_FIGURES = f"""{_THEIRS},
    helped as (
        select
            count(*) filter (role = 'coauthor') as coauthored_commits,
            count(*) filter (role = 'reviewer') as reviewed_commits,
            count(distinct merge_sha) filter (not is_automated) as merges
        from (
            select role, merge_sha, is_automated, month, coalesce(merge_day, day) as day
            from bridge_commit_person as people inner join fact_commit using (commit_id)
            where people.contributor_id = $1 and credited_id is distinct from $1 and is_counted
        )
        where {{within}}
    ),
    own as (
        select
            count(*) filter (contributor_id = $1) as commits,
            count(*) filter (contributor_id is distinct from $1) as agent_commits,
            count(*) filter (kind = 'feature') as features,
            count(*) filter (kind = 'fix') as fixes,
            sum(lines_added)::bigint as lines_added,
            sum(lines_deleted)::bigint as lines_deleted,
            100 * avg((ai_role is not null)::int) as ai_pct
        from theirs
    ),
    everyone as (
        select 100 * avg((ai_role is not null)::int) as everyone_ai_pct
        from fact_commit semi join theirs using (repo_id)
        where not is_automated and is_counted and {{within}}
    )
    from own, helped, everyone
"""
_LISTS = {
    "repos": f"""{_THEIRS}
        select repo as name, count(*) as commits from theirs inner join dim_repo using (repo_id)
        group by repo order by commits desc, repo
    """,
    "folders": f"""{_THEIRS}
        select folder as name, count(distinct commit_id) as commits
        from fact_file_change semi join theirs using (commit_id) inner join dim_path using (path_id)
        where is_counted and folder != '' group by folder order by commits desc, folder limit 5
    """,
    "skills": f"""{_THEIRS}
        select canonical_skill as name, count(distinct commit_id) as commits
        from bridge_commit_skill semi join theirs using (commit_id)
        inner join dim_skill using (skill_id)
        group by canonical_skill order by commits desc, canonical_skill limit 8
    """,
}


def period_of(connection: Connection, contributor_id: int, span: Span) -> Period:
    def rows(query: str, days: Span) -> list[dict[str, object]]:
        return records_of(connection, query.format(within=within(days)), contributor_id)

    span, known_until = closed(connection, span)
    (profile,) = profiles_of(connection, [contributor_id])
    first_month = span.since.replace(day=1)
    parts = {
        "person": profile.person,
        "span": span,
        "earlier_span": span.before,
        "known_until": known_until,
        "figures": rows(_FIGURES, span)[0],
        "earlier": span.before and rows(_FIGURES, span.before)[0],
        "months": [one for one in profile.history if first_month <= one.month <= span.until],
    }
    return Period.model_validate(parts | {name: rows(q, span) for name, q in _LISTS.items()})
