"""Fills the star's tables: each model after those that it reads, and only where it has changed."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.connection import Connection, column_of, value_of
from profilehouse.warehouse.lanes import SHARED, Lanes
from profilehouse.warehouse.partitions import PARTITIONS, SCHEMA, Partition
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.scripts import Model, models, script

_CHANGED = {partition.changed: partition for partition in PARTITIONS.values()}
_TABLES_IN = "select table_name from information_schema.tables where table_catalog = ?"


def fill_star(draft: Connection, *, is_everything: bool) -> None:
    """With `is_everything`, the star's tables must be new and empty."""
    if is_everything:
        draft.execute(f"drop schema if exists {SCHEMA} cascade; create schema {SCHEMA}")
    tables = {model.name: model for model in models("staging", "star") if not model.is_view}
    read = {name for model in tables.values() for name in model.reads}
    for name in read.intersection(column_of(draft, _TABLES_IN, "temp")) - tables.keys():
        draft.execute(f"create or replace table {SHARED}.{name} as from temp.{name}")
    draft.execute(script("load/macros"))
    file = identifier(value_of(draft, "select current_database()"))
    path = literal(f"{file}.{SCHEMA},{SHARED},{file}.main")
    # A model's thread mostly waits: for the models that it reads, and then for a lane.
    with (
        ThreadPoolExecutor(len(tables) + len(_CHANGED)) as threads,
        Lanes(draft, f"set search_path = {path}") as lanes,
    ):
        # A staging table is made only if a model that has work to do reads it.
        wanted = (name for name, m in tables.items() if m.folder == "star" or m.partition)
        _Filling(tables, threads, lanes, is_everything).wait_for(wanted)
    for name in column_of(draft, _TABLES_IN, "memory"):
        draft.execute(f"drop table {SHARED}.{name}")


class _Filling:
    def __init__(
        self,
        tables: dict[str, Model],
        threads: ThreadPoolExecutor,
        lanes: Lanes,
        is_everything: bool,
    ) -> None:
        self._tables, self._threads, self._lanes = tables, threads, lanes
        self._is_everything = is_everything
        self._started: dict[str, Future[bool]] = {}
        self._lock = threading.Lock()

    def wait_for(self, names: Iterable[str]) -> bool:
        """Fills each of these tables once, and says whether any of them had work to do."""
        ours = [name for name in names if name in self._tables or name in _CHANGED]
        with self._lock:
            for name in ours:
                if name not in self._started:
                    self._started[name] = self._threads.submit(self._fill, name)
        had_work = [self._started[name].result() for name in ours]
        return any(had_work)

    def _fill(self, name: str) -> bool:
        if partition := _CHANGED.get(name):
            self.wait_for([partition.stamps])
            return self._lanes.start(partial(self._find_changes, partition)).result()
        model = self._tables[name]
        is_new = model.folder == "staging" and self._is_everything
        if model.partition and not (self.wait_for([PARTITIONS[model.partition].changed]) or is_new):
            return False
        self.wait_for(sorted(model.reads))
        self._lanes.start(partial(self._write, model)).result()
        return True

    def _find_changes(self, partition: Partition, lane: Connection) -> bool:
        has_changes = partition.find_changes(lane)
        if has_changes and not self._is_everything:
            own = (
                m.name for m in self._tables.values() if PARTITIONS.get(m.partition) == partition
            )
            partition.delete_changed(lane, own)
        return has_changes

    def _write(self, model: Model, lane: Connection) -> None:
        name, query, execute = model.name, model.query, lane.execute
        partition = PARTITIONS.get(model.partition)
        if partition and partition.is_in(name) and not self._is_everything:
            query = f"from (\n{query}\n) semi join {partition.changed} using ({partition.key})"
        if table := star_tables().get(name):
            if table.natural_key:
                query = _numbered(lane, table, query)
            if not partition:
                execute(f"truncate {name}")
            execute(f"insert into {name} by name (\n{query}\n)")
        elif not partition:
            execute(f"create or replace table {SHARED}.{name} as\n{query}")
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
