"""Fills the star's tables: each model after those that it reads, and only where it has changed."""

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.partitions import PARTITIONS, SCHEMA, Partition
from profilehouse.warehouse.scripts import Model, models

_CHANGED = {partition.changed: partition for partition in PARTITIONS.values()}


def fill_star(draft: Connection, *, is_everything: bool) -> None:
    """With `is_everything`, the star's tables must be new and empty."""
    if is_everything:
        draft.execute(f"drop schema if exists {SCHEMA} cascade; create schema {SCHEMA}")
    _Filling(draft, is_everything).fill_all()


class _Filling:
    def __init__(self, draft: Connection, is_everything: bool) -> None:
        self._draft, self._is_everything = draft, is_everything
        self._waiting = {m.name: m for m in models("staging", "star") if not m.is_view}
        self._has_changes: dict[Partition, bool] = {}
        self._temporary: list[str] = []

    def fill_all(self) -> None:
        """A temporary table is made only if a model that has work to do reads it."""
        for model in list(self._waiting.values()):
            if model.folder == "star" or model.partition:
                self._fill(model.name)
        self._draft.execute(";".join(f"drop {relation}" for relation in self._temporary))

    def _fill(self, name: str) -> None:
        if name in _CHANGED:
            self._find_changes(_CHANGED[name])
        if not (model := self._waiting.pop(name, None)):
            return
        is_kept = model.folder == "staging" and bool(model.partition)
        is_new = is_kept and self._is_everything
        if not model.partition or self._find_changes(PARTITIONS[model.partition]) or is_new:
            for other in sorted(model.reads):
                self._fill(other)
            self._write(model)
        if is_kept:
            self._draft.execute(f"create or replace temp view {name} as from {SCHEMA}.{name}")
            self._temporary.append(f"view temp.{name}")

    def _find_changes(self, partition: Partition) -> bool:
        if partition not in self._has_changes:
            self._fill(partition.stamps)
            self._has_changes[partition] = partition.find_changes(self._draft)
            if self._has_changes[partition] and not self._is_everything:
                partitioned = (m for m in models("staging", "star") if m.partition)
                tables = (m.name for m in partitioned if PARTITIONS[m.partition] == partition)
                partition.delete_changed(self._draft, tables)
        return self._has_changes[partition]

    def _write(self, model: Model) -> None:
        name, query, execute = model.name, model.query, self._draft.execute
        partition = PARTITIONS.get(model.partition)
        if partition and partition.is_in(name) and not self._is_everything:
            query = f"from (\n{query}\n) semi join {partition.changed} using ({partition.key})"
        if table := star_tables().get(name):
            if table.natural_key:
                query = _numbered(self._draft, table, query)
            if not partition:
                execute(f"truncate {name}")
            execute(f"insert into {name} by name (\n{query}\n)")
        elif not partition:
            execute(f"create or replace temp table {name} as\n{query}")
            self._temporary.append(f"table temp.{name}")
        elif self._is_everything:
            execute(f"create table {SCHEMA}.{name} as\n{query}")
        else:
            execute(f"insert into {SCHEMA}.{name}\n{query}")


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
