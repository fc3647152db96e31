"""The data-quality page: what is known, and what went wrong with which file."""

import os

from profilehouse.reporting.queries import REPO_IDS, Record
from profilehouse.reporting.rendering import Page
from profilehouse.warehouse.connection import Connection, records_of

LISTED = 50

_FILES = """
    with files as (
        select path, status, reason, contributor_id, name
        from source_files left join dim_contributor using (contributor_id)
        where name is not null or not {is_narrowed}
    )
"""
_SECTIONS = {
    "statuses": "select status, count(*) as files from files group by status",
    "coverage": "from coverage where source = 'page' order by known_pct desc, section",
    "readings": f"""
        from dim_repo left join fact_repo_reading using (repo_id)
        where is_read_from_git and repo_id in ({REPO_IDS}) order by is_partly_read desc, repo
    """,
    "rejected": f"from files where status = 'rejected' order by path limit {LISTED}",
    "cut": f"from files where status = 'partial' order by path limit {LISTED}",
    "issues": f"""
        select path, line, message as reason, contributor_id, name, count(*) over () as total
        from data_issues inner join files using (path)
        where status != 'forgotten'
        order by path, line, message limit {LISTED}
    """,
    "doubts": f"""
        select *, count(*) over () as total from possible_duplicates
        order by commits desc, name, contributor_id, other_contributor_id limit {LISTED}
    """,
}


def quality_page(connection: Connection, *, is_narrowed: bool) -> Page:
    files = _FILES.format(is_narrowed=is_narrowed)
    sections = {name: records_of(connection, files + query) for name, query in _SECTIONS.items()}
    for problem in (*sections["rejected"], *sections["cut"], *sections["issues"]):
        _drop_folders(problem)
    counts = {row["status"]: row["files"] for row in sections.pop("statuses")}
    return Page("quality.html", "quality.html", {**sections, "counts": counts})


def _drop_folders(problem: Record) -> None:
    """A report is sent to others, who have no use for the layout of its author's disk."""
    path = problem.pop("path")
    problem["file"] = os.path.basename(path)
    reason = problem["reason"].removeprefix(f"{path}: ").replace(path, problem["file"])
    problem["reason"] = reason[:1].upper() + reason[1:]
