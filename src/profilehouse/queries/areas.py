"""The records of who knows which folder, for a person's profile and for a repository's."""

from datetime import date

from pydantic import BaseModel


class Place(BaseModel):
    repo_id: int
    repo: str
    area: str  # A folder. The top is ''.


class KeyPerson(BaseModel):
    """A row of `key_people`."""

    repo_id: int
    repo: str
    contributor_id: int
    name: str
    weight_pct: float
    recent_commits: int | None
    recent_pct: float | None
    merges_pct: float | None
    reviews_pct: float | None
    releases_pct: float | None
    lines_pct: float | None
    last_day: date | None
    is_whole_list: bool
    is_active: bool | None
    is_quiet: bool | None


class WorkArea(Place):
    """One of a person's main folders."""

    rank: int | None  # None for a passer-by.
    why: str
    commits: int
    lines_pct: float | None
    last_day: date | None


class AreaExpert(BaseModel):
    contributor_id: int
    name: str
    is_active: bool | None
    is_quiet: bool | None
    why: str


class MainArea(Place):
    """One of a repository's main folders, with its three best experts."""

    files: int
    lines: int | None
    experts: list[AreaExpert]


class SoleArea(Place):
    """A row of `departure_impact`."""

    contributor_id: int
    name: str
    lines: int
    next_best_id: int | None
    next_best_name: str | None
    next_best_commits: int | None
    next_best_why: str | None


def main_folders(view: str, size: str, keys: str, *, one_in: int) -> str:
    """A query for the folders that each hold 1/`one_in` of the size, among rows with equal keys.

    A folder gives way to those inside it only if they hold most of it.
    """
    return f"""
        with large as materialized (
            select *, {size} as size from {view} where {{chosen}}
            qualify size >= max(size) over (partition by {keys}) / {one_in:d}
        ),
        inside as (
            select {keys}, regexp_extract(area, '(?s)^(.*)/', 1) as area, sum(size) as inner_size
            from large where large.area != '' group by all
        )
        select large.* from large left join inside using ({keys}, area)
        where inner_size is null or (area != '' and 2 * inner_size <= size)
    """
