"""Builds the star and the public views from their SQL files."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.changed import Changed
from profilehouse.warehouse.connection import Connection, second_connection
from profilehouse.warehouse.filling import fill_star
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.scripts import Model, meanings_of, models
from profilehouse.warehouse.tables import create_table


def build_star(draft: Connection, tell: Callable[[str], None], changed: Changed) -> None:
    # An erasure rewrites readings in place, which their stamps do not show.
    starts_empty = changed.is_everything or changed.has_erased
    if changed.is_everything:
        _make_room(draft, tell)
    if starts_empty:
        _create(draft, models("star"))
    # Creating the views needs no rows, and keeps only one core busy.
    with second_connection(draft) as other, ThreadPoolExecutor(1) as thread:
        created = thread.submit(_create, other, models("views") if changed.is_everything else ())
        fill_star(draft, is_everything=starts_empty)
        created.result()


def _create(draft: Connection, relations: Sequence[Model]) -> None:
    draft.begin()  # A thousand small statements take half the time in one transaction.
    for model in relations:
        if model.is_view:
            draft.execute(f"create or replace view {model.name} as\n{model.query}")
        else:
            create_table(draft, star_tables()[model.name])
    _comment(draft, relations)
    draft.commit()


def _make_room(draft: Connection, tell: Callable[[str], None]) -> None:
    """Drops what we no longer make, and renames what a user made under a name that we now take."""
    ours = sorted(model.name for model in models("star", "views"))
    were_ours = json.loads(read_settings(draft).get("relations", "[]"))
    query = """
        select lower(table_name), if(table_type = 'VIEW', 'view', 'table')
        from information_schema.tables
        where table_catalog = current_database() and table_schema = 'main'
    """
    present = dict(draft.execute(query).fetchall())
    for name in present.keys() & set(were_ours) - set(ours):
        draft.execute(f"drop {present[name]} {identifier(name)}")
    for name in sorted(present.keys() & set(ours) - set(were_ours)):
        new_name = f"{name}_yours"
        while new_name in present:
            new_name += "_"
        draft.execute(f"alter {present[name]} {name} rename to {new_name}")
        tell(f"This release has its own {name}, so yours is now {new_name}.")
    write_settings(draft, relations=json.dumps(ours))


def _comment(draft: Connection, relations: Iterable[Model]) -> None:
    query = """
        select table_name, list(column_name) from duckdb_columns()
        where database_name = current_database() and schema_name = 'main' group by table_name
    """
    columns, statements = dict(draft.execute(query).fetchall()), []
    for model in relations:
        kind = "view" if model.is_view else "table"
        meanings = meanings_of(model.name)
        statements += [f"{kind} {model.name} is {literal(model.description)}"] + [
            f"column {model.name}.{identifier(column)} is {literal(meanings[column])}"
            for column in columns[model.name]
            if column in meanings
        ]
    draft.execute(";".join(f"comment on {statement}" for statement in statements))
