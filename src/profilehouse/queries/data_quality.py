"""How far the answers can be trusted: what was read, and what went wrong with which file."""

import os
from datetime import date

from pydantic import BaseModel

from profilehouse.queries.contents import REPO_IDS
from profilehouse.queries.sections import Record
from profilehouse.warehouse.connection import Connection, records_of

_LISTED = 50


class Coverage(BaseModel):
    """A row of `coverage`."""

    section: str
    people: int
    known_pct: float
    commits_pct: float | None


class Reading(BaseModel):
    repo_id: int
    repo: str
    is_partly_read: bool
    has_all_lines: bool | None
    is_forge_complete: bool | None  # None if its forge was not read.
    as_of: date | None


class Problem(BaseModel):
    file: str  # Without its folders: those who are sent this have no use for the disk's layout.
    line: int | None = None
    reason: str
    contributor_id: int | None
    name: str | None
    total: int  # Of its kind, listed or not.


class Doubt(BaseModel):
    """A row of `possible_duplicates`."""

    contributor_id: int
    name: str
    other_contributor_id: int
    other_name: str
    evidence: str
    total: int


class PossibleBot(BaseModel):
    """A row of `possible_bots`."""

    contributor_id: int
    name: str
    commits: int | None
    evidence: str


class DataQuality(BaseModel):
    counts: dict[str, int]  # Files by their status.
    coverage: list[Coverage]
    readings: list[Reading]
    rejected: list[Problem]
    cut: list[Problem]
    issues: list[Problem]
    doubts: list[Doubt]
    possible_bots: list[PossibleBot]


_FILES = """
    with files as (
        select path, status, reason, contributor_id, name
        from source_files left join dim_contributor using (contributor_id)
        where name is not null or not {is_narrowed}
    )
"""
_COUNTED = "select *, count(*) over () as total"
_SECTIONS = {
    "statuses": "select status, count(*) as files from files group by status",
    "coverage": "from coverage where source = 'page' order by known_pct desc, section",
    "readings": f"""
        from dim_repo left join fact_repo_reading using (repo_id)
        left join fact_forge_reading using (repo_id)
        where is_read_from_git and repo_id in ({REPO_IDS}) order by is_partly_read desc, repo
    """,
    "rejected": f"{_COUNTED} from files where status = 'rejected' order by path limit {_LISTED}",
    "cut": f"{_COUNTED} from files where status = 'partial' order by path limit {_LISTED}",
    "issues": f"""
        select path, line, message as reason, contributor_id, name, count(*) over () as total
        from data_issues inner join files using (path)
        where status != 'forgotten'
        order by path, line, message limit {_LISTED}
    """,
    "possible_bots": "from possible_bots order by commits desc, name, contributor_id",
    "doubts": f"""
        {_COUNTED} from possible_duplicates
        order by commits desc, name, contributor_id, other_contributor_id limit {_LISTED}
    """,
}


def data_quality(connection: Connection, *, is_narrowed: bool) -> DataQuality:
    """If it is narrowed, a file that is nobody's is left out."""
    files = _FILES.format(is_narrowed=is_narrowed)
    found = {name: records_of(connection, files + query) for name, query in _SECTIONS.items()}
    for problem in (*found["rejected"], *found["cut"], *found["issues"]):
        _drop_folders(problem)
    counts = {row["status"]: row["files"] for row in found["statuses"]}
    return DataQuality.model_validate({**found, "counts": counts})


def _drop_folders(problem: Record) -> None:
    path = problem.pop("path")
    problem["file"] = os.path.basename(path)
    reason = problem["reason"].removeprefix(f"{path}: ").replace(path, problem["file"])
    problem["reason"] = reason[:1].upper() + reason[1:]
