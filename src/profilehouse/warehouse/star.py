"""Builds the star and the public views from their SQL files."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.connection import Connection, second_connection
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.scripts import Model, meanings_of, models
from profilehouse.warehouse.tables import create_table


def build_star(draft: Connection, tell: Callable[[str], None], *, with_views: bool) -> None:
    if with_views:
        _make_room(draft, tell)
    _create(draft, models("star"))
    # Creating the views needs no rows, and keeps only one core busy.
    with second_connection(draft) as other, ThreadPoolExecutor(1) as thread:
        created = thread.submit(_create, other, models("views") if with_views else ())
        for model in models("staging", "star"):
            if model.folder == "staging":
                draft.execute(f"create or replace temp table {model.name} as\n{model.query}")
            elif not _is_view(model):
                _fill(draft, star_tables()[model.name], model.query)
        created.result()
    for model in models("staging"):
        draft.execute(f"drop table temp.{model.name}")


def _is_view(model: Model) -> bool:
    return model.folder == "views" or star_tables()[model.name].is_view


def _create(draft: Connection, relations: Sequence[Model]) -> None:
    draft.begin()  # A thousand small statements take half the time in one transaction.
    for model in relations:
        if _is_view(model):
            draft.execute(f"create or replace view {model.name} as\n{model.query}")
        else:
            create_table(draft, star_tables()[model.name])
    _comment(draft, relations)
    draft.commit()


def _fill(draft: Connection, table: Table, query: str) -> None:
    if table.natural_key:
        query = _numbered(draft, table, query)
    draft.execute(f"insert into {table.name} by name (\n{query}\n)")


def _numbered(draft: Connection, table: Table, query: str) -> str:
    """Adds each row's lasting id. Only a hash of its name is kept, which outlives the row."""
    (key,), natural_key = table.key, ", ".join(table.natural_key)
    draft.execute(f"""
        create or replace temp table unnumbered as
        select *, '{table.name}' as dimension, md5(concat_ws(' ', {natural_key})) as key_hash
        from (\n{query}\n);

        insert into _kept.dimension_ids by name
        select
            dimension,
            key_hash,
            (select coalesce(max(id), 0) from _kept.dimension_ids where dimension = '{table.name}')
            + row_number() over (order by {natural_key}) as id
        from unnumbered
        anti join _kept.dimension_ids using (dimension, key_hash)
    """)
    return f"""
        select id as {key}, unnumbered.* exclude (dimension, key_hash)
        from unnumbered inner join _kept.dimension_ids using (dimension, key_hash)
        order by id
    """


def _make_room(draft: Connection, tell: Callable[[str], None]) -> None:
    """A user's table or view can have a name that a later release takes."""
    ours = sorted(model.name for model in models("star", "views"))
    were_ours = json.loads(read_settings(draft).get("relations", "[]"))
    query = """
        select lower(table_name), table_type = 'VIEW' from information_schema.tables
        where table_catalog = current_database() and table_schema = 'main'
    """
    present = dict(draft.execute(query).fetchall())
    for name in sorted(present.keys() & set(ours) - set(were_ours)):
        new_name = f"{name}_yours"
        while new_name in present:
            new_name += "_"
        draft.execute(f"alter {'view' if present[name] else 'table'} {name} rename to {new_name}")
        tell(f"This release has its own {name}, so yours is now {new_name}.")
    write_settings(draft, relations=json.dumps(ours))


def _comment(draft: Connection, relations: Iterable[Model]) -> None:
    query = """
        select table_name, list(column_name) from duckdb_columns()
        where database_name = current_database() and schema_name = 'main' group by table_name
    """
    columns, statements = dict(draft.execute(query).fetchall()), []
    for model in relations:
        kind = "view" if _is_view(model) else "table"
        meanings = meanings_of(model.name)
        statements += [f"{kind} {model.name} is {literal(model.description)}"] + [
            f"column {model.name}.{identifier(column)} is {literal(meanings[column])}"
            for column in columns[model.name]
            if column in meanings
        ]
    draft.execute(";".join(f"comment on {statement}" for statement in statements))
