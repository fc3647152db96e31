"""For how much of the work employers are known, and which organization a user means."""

from pydantic import BaseModel

from profilehouse.queries.search import plain
from profilehouse.warehouse.connection import Connection, records_of

_SHOWN_PEOPLE = 5


class UnknownEmployer(BaseModel):
    contributor_id: int
    name: str
    commits: int
    recent_commits: int
    recent_pct: float | None


class EmployerCoverage(BaseModel):
    affiliated_pct: float | None
    recent_affiliated_pct: float | None
    unknown: list[UnknownEmployer]  # Those whose employer would add the most.


def employer_coverage(connection: Connection) -> EmployerCoverage:
    shares = """
        select
            (select any_value(affiliated_pct) from organizations) as affiliated_pct,
            round(100 * count(organization_id) / nullif(count(*), 0), 1) as recent_affiliated_pct
        from fact_commit inner join fact_repo_reading using (repo_id)
        where day >= recent_since and is_counted and not is_automated
    """
    unknown = """
        from unknown_employers order by recent_commits desc, commits desc, contributor_id limit ?
    """
    people = records_of(connection, unknown, _SHOWN_PEOPLE)
    return EmployerCoverage.model_validate(records_of(connection, shares)[0] | {"unknown": people})


def organization_meant(connection: Connection, typed: str) -> str:
    """The one name of the organization that is also written so. Else what was typed."""
    query = "select unnest(spellings), organization from dim_organization"
    names = {plain(written): name for written, name in connection.execute(query).fetchall()}
    return str(names.get(plain(typed.removeprefix("@")), typed.removeprefix("@")))
