"""Finds people by id or by name, and near misses for any word."""

import re
import unicodedata
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.connection import Connection, column_of, open_read_only

MOST_SUGGESTIONS = 5

_ID = re.compile(r"[0-9]{1,18}")
_LEAST_SIMILARITY = 0.85
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode holds these to be letters of their own, but people type them without the stroke.
_PLAIN = str.maketrans(
    dict(zip("øłđðħı’", "olddhi'", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def open_for_answers(warehouse: Path, view: str) -> Connection:
    connection = open_read_only(warehouse)
    if not column_of(connection, "select 1 from duckdb_views() where view_name = ?", view):
        connection.close()
        raise ProfilehouseError(f"{warehouse} has no view {view}. Run `profilehouse rebuild`.")
    return connection


def plain(text: str) -> str:
    """Without case, accents or extra spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return " ".join(text.lower().split())


def find_people(connection: Connection, name_or_id: str) -> list[int]:
    """Whoever has that id, else that whole name, else all of its words in their name."""
    wanted = plain(name_or_id)
    is_id = _ID.fullmatch(wanted)
    query = "select contributor_id from contributor_aliases where alias_id = ?"
    if is_id and (found := column_of(connection, query, int(wanted))):
        return found
    people = connection.execute("select contributor_id, name from dim_contributor").fetchall()
    names = {contributor_id: plain(name) for contributor_id, name in people}
    found = [contributor_id for contributor_id, name in names.items() if name == wanted]
    # A stale id must not find somebody who has those digits in their handle.
    return found if found or is_id or not wanted else _holding(names, wanted.split())


def _holding(names: dict[int, str], words: list[str]) -> list[int]:
    """Whole words come first, so that Ana is not lost among the Dianas."""
    in_part = {key: name for key, name in names.items() if all(word in name for word in words)}
    return [key for key, name in in_part.items() if set(words) <= set(name.split())] or [*in_part]


def near_names(connection: Connection, name: str) -> list[str]:
    return nearest(connection, name, "select name from dim_contributor where not is_bot")


def nearest(connection: Connection, typed: str, choices: str) -> list[str]:
    """The values of the query `choices` that are most like `typed`, as a whole or in one word."""
    query = f"""
        with choices as (
            select distinct choice, lower(strip_accents(choice)) as plain
            from ({choices}) as given (choice)
        )
        select choice from choices
        where greatest(
            jaro_winkler_similarity(plain, $1),
            list_max([
                jaro_winkler_similarity(word, $1) for word in regexp_split_to_array(plain, '[ /.-]')
            ])
        ) >= {_LEAST_SIMILARITY} or (length($1) > 3 and contains(plain, $1))
        order by jaro_winkler_similarity(plain, $1) desc, choice
        limit {MOST_SUGGESTIONS}
    """
    return column_of(connection, query, plain(typed)[:200])
