"""What git shows that a person did between two days."""

from datetime import date
from typing import NamedTuple

from profilehouse.queries.sections import Record
from profilehouse.warehouse.connection import Connection, records_of


class Period(NamedTuple):
    totals: Record
    repos: list[Record]
    folders: list[Record]
    skills: list[Record]
    helped: list[Record]  # Others' commits that credit them, by role.


# The parameters are the person, the first day and the last.
# A version 1 profile gives only the month, which counts if all of it is in the period.
_IN_PERIOD = """
    coalesce(day, month) >= $2 and coalesce(day, last_day(month)) <= $3 and is_counted
"""
_THEIRS = f"""
    with theirs as (from fact_commit where credited_id = $1 and {_IN_PERIOD})
"""
_QUERIES = {
    "totals": f"""{_THEIRS}
        select
            count(*) filter (contributor_id = $1) as commits,
            count(*) filter (contributor_id is distinct from $1) as agent_commits,
            count(*) filter (kind = 'feature') as features,
            count(*) filter (kind = 'fix') as fixes,
            sum(lines_added)::bigint as lines_added,
            sum(lines_deleted)::bigint as lines_deleted
        from theirs
    """,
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
    "helped": f"""
        select role as name, count(*) as commits
        from bridge_commit_person as people inner join fact_commit using (commit_id)
        where people.contributor_id = $1 and role in ('coauthor', 'reviewer')
            and credited_id is distinct from $1 and {_IN_PERIOD}
        group by role order by role
    """,
}


def period_of(connection: Connection, contributor_id: int, since: date, until: date) -> Period:
    def rows(name: str) -> list[Record]:
        return records_of(connection, _QUERIES[name], contributor_id, since, until)

    return Period(rows("totals")[0], rows("repos"), rows("folders"), rows("skills"), rows("helped"))
