"""Which repositories and people the star must work out again.

A model whose header says `Partition: repository` keeps its rows from run to run, and replaces only
those of the repositories in the temporary table `changed_repos`. A repository has changed if its
stamp, a hash of all that such models read, is not the one of the last run.
"""

from collections.abc import Iterable
from typing import NamedTuple

from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.lanes import SHARED

SCHEMA = "_built"  # Holds the stamps, and the staging models that have a partition.


class Partition(NamedTuple):
    key: str
    stamps: str  # The staging model that gives each key's stamp.
    changed: str  # The temporary table of the keys whose stamp is new, different or gone.

    def find_changes(self, draft: Connection) -> bool:
        last = f"{SCHEMA}.last_{self.stamps}"
        draft.execute(f"""
            create table if not exists {last} as from {self.stamps} limit 0;

            create or replace table {SHARED}.{self.changed} as
            select {self.key}
            from {self.stamps} as present
            full join {last} as last using ({self.key})
            where present.stamp is distinct from last.stamp;

            create or replace table {last} as from {self.stamps}
        """)
        return bool(value_of(draft, f"select exists (from {self.changed})"))

    def delete_changed(self, draft: Connection, tables: Iterable[str]) -> None:
        """A table without the key, such as a commit's files, goes before the one that it cites."""
        for table in sorted(tables, key=self.is_in):
            relation = table if table in star_tables() else f"{SCHEMA}.{table}"
            draft.execute(f"delete from {relation} where {self._has_changed(table)}")

    def is_in(self, table: str) -> bool:
        return table not in star_tables() or self.key in star_tables()[table].names

    def _has_changed(self, table: str) -> str:
        if self.is_in(table):
            return f"{self.key} in (from {self.changed})"
        column = star_tables()[table].columns[0]
        assert column.references, f"{table} must start with a reference, to be partitioned"
        cited = f"select {column.name} from {column.references}"
        return f"{column.name} in ({cited} where {self._has_changed(column.references)})"


PARTITIONS = {
    "reading": Partition("repo_id", "reading_stamps", "changed_readings"),
    "repository": Partition("repo_id", "repo_stamps", "changed_repos"),
    "person": Partition("contributor_id", "person_stamps", "changed_people"),
}
