"""`forget` in the warehouse: what there is of a person, and its removal."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.warehouse.bulk import put_ids
from profilehouse.warehouse.connection import Connection, column_of, records_of
from profilehouse.warehouse.decisions import Person, find_person
from profilehouse.warehouse.erasure import forget_captures
from profilehouse.warehouse.outputs import known_outputs
from profilehouse.warehouse.roster import forget_roster_rows
from profilehouse.warehouse.runs import read_log, rewrite_log


class RawFile(NamedTuple):
    path: str
    stamp: str | None
    holds_others: bool


class Footprint(NamedTuple):
    person: Person
    rows: dict[str, int]
    files: list[RawFile]
    possible_duplicates: list[str]


def footprint_of(connection: Connection, warehouse: Path, contributor_id: int) -> Footprint:
    person = _former_person(connection, contributor_id) or find_person(connection, contributor_id)
    put_ids(connection, "theirs", person.capture_ids)
    counts = """
        select
            (select count(*) from theirs) as captures,
            (select count(sha) from fact_commit where contributor_id = $1) as "commit messages",
            (select count(*) from fact_contributor_month where contributor_id = $1) as months,
            (select count(*) from contributor_repos where contributor_id = $1) as repositories,
            (select count(*) from skills where contributor_id = $1) as skills,
            (
                select count(*) from bridge_network_member
                where lower(member_name) = lower($2) and contributor_id != $1
            ) as "places in others' member lists"
    """
    files = """
        select
            container, coalesce(min(stamp), 'unread'),
            bool_or(theirs.capture_id is null and not is_forgotten)
        from _kept.files left join theirs using (capture_id)
        group by container having count(theirs.capture_id) > 0
        order by container
    """
    alike = """
        select format('{} ({})', name, contributor_id) from dim_contributor
        where contributor_id in (
            select contributor_id + other_contributor_id - $1 from possible_duplicates
            where $1 in (contributor_id, other_contributor_id)
        )
        order by contributor_id
    """
    return Footprint(
        person,
        records_of(connection, counts, person.contributor_id, person.name)[0],
        [RawFile(*row) for row in connection.execute(files).fetchall()]
        + [*_profile_files(connection, warehouse)],
        column_of(connection, alike, person.contributor_id),
    )


def _profile_files(connection: Connection, warehouse: Path) -> Iterator[RawFile]:
    """The version 1 files that earlier releases wrote beside a reading, which was loaded."""
    query = """
        select address_keys[1][:16] || '.json', bool_or(theirs.capture_id is null)
        from _parsed.identities left join theirs using (capture_id)
        where source = 'git' and capture_id is not null
        group by all having count(theirs.capture_id) > 0
    """
    names = connection.execute(query).fetchall()
    for kind, place in known_outputs(warehouse):
        for name, holds_others in names if kind == READING_FOLDER else ():
            if (file := Path(place, name)).is_file():
                yield RawFile(str(file), None, holds_others)


def _former_person(connection: Connection, contributor_id: int) -> Person | None:
    query = """
        select contributor_id, name, list(capture_id)
        from former_contributors inner join _parsed.former_owners using (contributor_id)
        where contributor_id = try_cast(? as bigint) group by all
    """
    rows = connection.execute(query, [str(contributor_id)]).fetchall()
    return Person(*rows[0]) if rows else None


def forget_person(draft: Connection, warehouse: Path, person: Person) -> list[str]:
    """Gives the raw files of other captures that hold the name."""
    draft.execute("create temp table files_before as select container, capture_id from _kept.files")
    forget_roster_rows(draft, [person.contributor_id])
    erasures = forget_captures(draft, person.capture_ids)
    # A failure's message can name a file.
    if log := read_log(warehouse):
        for entry in log:
            if "message" in entry:
                entry["message"] = erasures.blank_names(entry["message"])
        rewrite_log(warehouse, log)
    query = (
        "select distinct container from files_before semi join edits using (capture_id) order by 1"
    )
    return [file for file in column_of(draft, query) if not file.startswith("forgotten:")]
