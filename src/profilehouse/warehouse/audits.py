"""Checks a draft before it is published. Each audit is a query whose rows are faults."""

from collections.abc import Collection, Iterator

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.connection import Connection, column_of
from profilehouse.warehouse.lanes import Lanes
from profilehouse.warehouse.quoting import identifier
from profilehouse.warehouse.scripts import models


def audits(empty: Collection[str] = ()) -> dict[str, str]:
    """Those that follow from each table's key and references, then those in sql/audits."""
    tables = (table for table in star_tables().values() if table.name not in empty)
    declared = {name: query for table in tables for name, query in _of(table)}
    return declared | {model.name: model.query for model in models("audits")}


def _of(table: Table) -> Iterator[tuple[str, str]]:
    key = ", ".join(map(identifier, table.key))
    yield (
        f"{table.name}_key_is_unique",
        f"select '{table.name}' as fault from {table.name} group by {key} having count(*) > 1",
    )
    for column in table.columns:
        if not column.references or (column.references, *table.key) == (table.name, column.name):
            continue
        (target,) = star_tables()[column.references].key
        own = f"own.{identifier(column.name)}"
        yield (
            f"{table.name}_{column.name}_resolves",
            f"""
                select '{table.name}.{column.name}' as fault from {table.name} as own
                anti join {column.references} as other on {own} = other.{identifier(target)}
                where {"true" if column.is_required else f"{own} is not null"}
            """,
        )


def audit(draft: Connection) -> None:
    # Pages alone, or git alone, leave many tables empty, and those can hold no fault.
    empty = " union all ".join(
        f"select '{name}' where not exists (from {name})" for name in star_tables()
    )
    queries = audits(column_of(draft, empty))
    with Lanes(draft) as lanes:
        found = lanes.map(_faults_of, queries.values())
    for name, faults in zip(queries, found, strict=True):
        if faults:
            raise ProfilehouseError(
                f"The audit {name} failed on {', '.join(faults)}, so nothing was published "
                "and the warehouse is as it was. Try `profilehouse rebuild`, and report the fault."
            )


def _faults_of(lane: Connection, query: str) -> list[str]:
    return column_of(lane, f"select distinct fault from (\n{query}\n) order by fault")
