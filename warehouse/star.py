"""Builds the star and the public views from their SQL files, and audits them."""

import json
from collections.abc import Callable

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.dictionary import meanings_of
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.scripts import Model, models

_KINDS = {"steps": "temp table", "star": "table", "views": "view"}


def build_star(draft: Connection, tell: Callable[[str], None], *, with_views: bool) -> None:
    if with_views:
        _make_room(draft, tell)
    for model in (*models("steps", "star"), *(models("views") if with_views else ())):
        draft.execute(f"create or replace {_KINDS[model.folder]} {model.name} as\n{model.query}")
        if model.folder != "steps":
            _comment(draft, model)
    for model in models("steps"):
        draft.execute(f"drop table temp.{model.name}")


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


def _comment(draft: Connection, model: Model) -> None:
    meanings = meanings_of(model.name)
    columns = [column[0] for column in draft.execute(f"from {model.name} limit 0").description]
    statements = [f"{_KINDS[model.folder]} {model.name} is {literal(model.description)}"] + [
        f"column {model.name}.{identifier(column)} is {literal(meanings[column])}"
        for column in columns
        if column in meanings
    ]
    draft.execute(";".join(f"comment on {statement}" for statement in statements))


def audit(draft: Connection) -> None:
    for model in models("audits"):
        faults = column_of(draft, f"select distinct fault from (\n{model.query}\n) order by fault")
        if faults:
            raise ProfilehouseError(
                f"The audit {model.name} failed on {', '.join(faults)}, so nothing was published "
                "and the warehouse is as it was. Try `profilehouse rebuild`, and report the fault."
            )
