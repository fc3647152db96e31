"""Whom the rows of a roster matched."""

from typing import Literal

from pydantic import BaseModel

from profilehouse.warehouse.connection import Connection, records_of

Place = tuple[str, int]  # A file and a line.


class Match(BaseModel):
    contributor_id: int
    name: str
    matched_by: Literal["address", "login", "name"]
    is_sure: bool


def roster_matches(connection: Connection, decision_id: int) -> dict[Place, list[Match]]:
    """A row that matched nobody is left out."""
    query = """
        select file, line, contributor_id, name, matched_by, is_sure
        from bridge_roster_row inner join dim_contributor using (contributor_id)
        where decision_id = ? order by file, line, is_sure desc, contributor_id
    """
    matches: dict[Place, list[Match]] = {}
    for row in records_of(connection, query, decision_id):
        matches.setdefault((row["file"], row["line"]), []).append(Match.model_validate(row))
    return matches
