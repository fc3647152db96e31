"""What the views and their columns mean, from the warehouse's own comments."""

from pydantic import BaseModel

from profilehouse.errors import ProfilehouseError
from profilehouse.queries.search import nearest
from profilehouse.warehouse.connection import Connection, records_of
from profilehouse.warehouse.tiers import by_tier

_RELATIONS = """
    select view_name as name, comment from duckdb_views()
    where schema_name = 'main' and not internal
    union all
    select table_name, comment from duckdb_tables() where schema_name = 'main'
"""
_COLUMNS = """
    select column_name as name, data_type as type, comment as meaning from duckdb_columns()
    where schema_name = 'main' and table_name = ? order by column_index
"""


class ColumnMeaning(BaseModel):
    name: str
    type: str
    meaning: str | None


class Relation(BaseModel):
    name: str
    tier: str
    description: str | None
    columns: list[ColumnMeaning] | None = None


def relations(connection: Connection) -> list[Relation]:
    """Those to start from come first."""
    comments = dict(connection.execute(_RELATIONS).fetchall())
    return [
        Relation(name=name, tier=tier, description=comments[name])
        for tier, names in by_tier(comments).items()
        for name in names
    ]


def relation(connection: Connection, name: str) -> Relation:
    for found in relations(connection):
        if found.name == name.strip().lower():
            columns = records_of(connection, _COLUMNS, found.name)
            return Relation.model_validate(dict(found) | {"columns": columns})
    near = ", ".join(nearest(connection, name, f"select name from ({_RELATIONS})"))
    raise ProfilehouseError(f'No view is called "{name}".' + f" Nearest: {near}." * bool(near))
