"""Who should review a change to some files, and who could learn the area by doing so."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from pydantic import BaseModel

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.repo_names import find_repo
from profilehouse.queries.reviewer_fits import FITS
from profilehouse.queries.search import address_in, find_one, find_people
from profilehouse.queries.term_ranking import ranked
from profilehouse.queries.terms import top_relative
from profilehouse.warehouse.connection import Connection, records_of


class Reviewer(BaseModel):
    contributor_id: int
    name: str
    why: str
    repo: str
    is_learner: bool  # They do not know the area yet, and a review would teach them.
    is_quiet: bool | None


_ONE_LEVEL_UP = 0.6

_CANDIDATES = f"""
    with places as (
        select unnest($places::varchar[]) as place, unnest($weights::double[]) as weight
    ),
    fits as ({FITS}),
    standing as (
        with bridge_path_area as (
            from bridge_path_area where list_contains($places, area)
                and path_id in (select path_id from dim_path where repo_id = $repo_id)
        )
        select *, is_expert or reviews > 0 or merges > 1 or credited_commits > 3 as is_credible
        from ({{area_people}})
    )
    select
        contributor_id, name, repo, is_quiet,
        bool_or(is_credible) as is_credible,
        bool_or(knows_it and list_contains($nearest, area)) is true as knows_it,
        max(credited_commits + reviews) > 1 as came_back,
        first((area, why) order by is_credible desc, area != '' desc, weight desc, area) as reason
    from standing
    inner join places on area = place
    inner join fits using (contributor_id)
    inner join fact_repo_reading using (repo_id)
    where contributor_id is distinct from $author_id and not has_left
    group by contributor_id, name, repo, is_quiet, fit
    having max(last_day) >= any_value(recent_since)
    order by fit desc, name, contributor_id
"""
_FOLDERS = """
    select distinct area from bridge_path_area inner join dim_path using (path_id)
    where repo_id = ? and list_contains(?, area)
"""
_HOLDERS = """
    with asked as (select unnest($1::varchar[]) as place),
    held as (
        select repo_id, path as place from dim_path where is_at_head
        union select repo_id, area from bridge_path_area inner join dim_path using (path_id)
    )
    select repo_id, repo
    from fact_repo_reading inner join dim_repo using (repo_id)
    left join (from held semi join asked using (place)) using (repo_id)
    where $2::bigint[] is null or list_contains($2, repo_id)
    group by repo_id, repo
    qualify count(place) = max(count(place)) over ()
    order by repo
"""


def reviewers_for(
    connection: Connection,
    paths: Sequence[str],
    repos: Sequence[str],
    author: str | None,
    most: int,
) -> list[Reviewer]:
    """From what a user typed."""
    if not paths:
        raise ProfilehouseError("Give at least one path.")
    # An address that nobody has is a newcomer's, but such a name is more often a slip.
    is_known = author and (not address_in(author) or find_people(connection, author))
    author_id = find_one(connection, author) if author and is_known else None
    repo_ids = [find_repo(connection, typed) for typed in repos]
    return reviewers(connection, paths, repo_ids or None, author_id, most)


def reviewers(
    connection: Connection,
    paths: Sequence[str],
    repo_ids: Sequence[int] | None = None,
    author_id: int | None = None,
    most: int = 3,
) -> list[Reviewer]:
    """The best first, and last one who could learn. A new file is judged by its folders."""
    places = _places(paths)
    repo_id = _holder(connection, places, repo_ids)
    folders = [area for (area,) in connection.execute(_FOLDERS, [repo_id, [*places]]).fetchall()]
    above = {top_relative(str(PurePosixPath(area).parent)) for area in folders if area}
    cursor = ranked(
        connection,
        _CANDIDATES,
        repo_id=repo_id,
        places=[*places],
        weights=[*places.values()],
        author_id=author_id,
        nearest=[area for area in folders if area not in above],
    )
    names = [column[0] for column in cursor.description]
    rows = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    chosen = [row for row in rows if row["is_credible"]][:most]
    others = [row for row in rows if row not in chosen and row["came_back"]]
    learners = [row for row in others if not (row["knows_it"] or row["is_quiet"])]
    learners.sort(key=lambda row: not row["is_credible"])
    return [
        *(Reviewer(**row, why=_in(*row["reason"]), is_learner=False) for row in chosen),
        *(
            Reviewer(**row, why=f"Could learn the area. {_in(*row['reason'])}", is_learner=True)
            for row in learners[: bool(chosen)]
        ),
    ]


def _places(paths: Sequence[str]) -> dict[str, float]:
    """Each path and each folder above it, with how much it says about the change."""
    places: Counter[str] = Counter()
    distinct = dict.fromkeys(map(top_relative, paths))
    for path in distinct:
        above = (top_relative(str(folder)) for folder in PurePosixPath(path).parents)
        places.update({place: _ONE_LEVEL_UP**level for level, place in enumerate((path, *above))})
    return {place: weight / len(distinct) for place, weight in places.items()}


def _holder(
    connection: Connection, places: dict[str, float], repo_ids: Sequence[int] | None
) -> int:
    found = records_of(connection, _HOLDERS, [*places], repo_ids)
    if not found:
        raise ProfilehouseError(
            "Finding reviewers needs the repository's history. "
            "Read it with `profilehouse run --git REPO`."
        )
    if len(found) > 1:
        names = ", ".join(row["repo"] for row in found[:5]) + " or others" * (len(found) > 5)
        raise ProfilehouseError(f"These paths could be in {names}. Name one with --repo.")
    return int(found[0]["repo_id"])


def _in(area: str, why: str) -> str:
    return f"In {area or 'the whole repository'}: {why}."
