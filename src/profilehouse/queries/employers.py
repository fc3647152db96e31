"""For how much of the work employers are known, and which organization a user means."""

from pydantic import BaseModel

from profilehouse.queries.search import plain
from profilehouse.warehouse.connection import Connection, records_of

_SHOWN = 5


class UnknownEmployer(BaseModel):
    contributor_id: int
    name: str
    commits: int
    recent_commits: int
    recent_pct: float | None


class UnconfirmedEmployer(BaseModel):
    organization: str
    commits: int


class EmployerCoverage(BaseModel):
    affiliated_pct: float | None
    recent_affiliated_pct: float | None
    unknown: list[UnknownEmployer]  # Those whose employer would add the most.
    unconfirmed_pct: float | None  # The part of affiliated_pct that rests on one person's domain.
    unconfirmed: list[UnconfirmedEmployer]  # The largest.


def employer_coverage(connection: Connection) -> EmployerCoverage:
    shares = """
        with employers as materialized (from organizations)
        select
            (select any_value(affiliated_pct) from employers) as affiliated_pct,
            (
                select round(100 * sum(commits) filter (not is_confirmed) / sum(commits), 1)
                from employers where commits > 0
            ) as unconfirmed_pct,
            (
                select coalesce(list({organization: organization, commits: commits}
                    order by commits desc, organization)[:$1], [])
                from employers where not is_confirmed and commits > 0
            ) as unconfirmed,
            round(100 * count(organization_id) / nullif(count(*), 0), 1) as recent_affiliated_pct
        from fact_commit inner join fact_repo_reading using (repo_id)
        where day >= recent_since and is_counted and not is_automated
    """
    unknown = """
        from unknown_employers order by recent_commits desc, commits desc, contributor_id limit ?
    """
    people = records_of(connection, unknown, _SHOWN)
    return EmployerCoverage.model_validate(
        records_of(connection, shares, _SHOWN)[0] | {"unknown": people}
    )


def organization_meant(connection: Connection, typed: str) -> str:
    """The one name of the organization that is also written so. Else what was typed."""
    query = "select unnest(spellings), organization from dim_organization"
    names = {plain(written): name for written, name in connection.execute(query).fetchall()}
    return str(names.get(plain(typed.removeprefix("@")), typed.removeprefix("@")))
