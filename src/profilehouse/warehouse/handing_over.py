"""Writes out what the warehouse has of some repositories, for their tasks to start from."""

from collections.abc import Collection
from pathlib import Path

from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.differences import ROW_HASH, ROW_HASHES, grows_with_history
from profilehouse.schemas.git.reading import READING_TABLES, REPOSITORY
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.lanes import Lanes
from profilehouse.warehouse.quoting import literal

_QUICK_PARQUET = (
    "format parquet, compression uncompressed, dictionary_size_limit 0, row_group_size 16384"
)


def hand_over(
    connection: Connection, repo_keys: Collection[str], folder: Path, *, with_derived: bool
) -> dict[str, dict[str, list[Path]]]:
    """Gives each repository's files in `folder`, by table."""
    if not repo_keys:
        return {}
    relations = _relations(with_derived)
    numbers = ", ".join(f"({number}, {literal(key)})" for number, key in enumerate(repo_keys))

    def copy(lane: Connection, name: str) -> None:
        columns = "*" if name == REPOSITORY.name else "* exclude (repo_key)"
        # Sorting rows into partitions takes as long again as writing them.
        target, options = folder / name, f"{_QUICK_PARQUET}, partition_by number"
        if len(repo_keys) == 1:
            target, options = target / "number=0" / "rows.parquet", _QUICK_PARQUET
            target.parent.mkdir(parents=True)
        lane.execute(f"""
            copy (
                select {columns} from {relations[name]}
                inner join (values {numbers}) as handed (number, repo_key) using (repo_key)
            ) to {literal(target)} ({options})
        """)

    with Lanes(connection) as lanes:
        lanes.map(copy, relations)
    return {
        repo_key: {name: sorted((folder / name / f"number={n}").glob("*")) for name in relations}
        for n, repo_key in enumerate(repo_keys)
    }


def _relations(with_derived: bool) -> dict[str, str]:
    relations = {table.name: f"_kept.reading_{table.name}" for table in READING_TABLES}
    relations["captures"] = "_kept.reading_captures"
    if with_derived:
        relations |= {n: f"_parsed.{n}" for n, table in derived_tables().items() if table.is_reused}
        hashes = " union all ".join(
            f"select repo_key, {number} as place, {ROW_HASH.name} from _parsed.{name}"
            for number, (name, table) in enumerate(derived_tables().items())
            if grows_with_history(table)
        )
        relations[ROW_HASHES] = f"({hashes})"
    return relations
