"""Stages the rows in which a repository's tables differ from the warehouse's."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from profilehouse.schemas.columns import DerivedTable, Table
from profilehouse.schemas.git.differences import GONE, ROW_HASH, grows_with_history, row_identity
from profilehouse.schemas.validation import validate


class Differences:
    """Writes each table's new rows and those that are gone, with the repository's key in each.

    `before` has what the warehouse holds of a table: its rows, or only their hashes. Without it,
    the tables replace all of the repository's rows.
    """

    def __init__(
        self, folder: Path, repository: pl.DataFrame, before: Mapping[str, pl.DataFrame] | None
    ) -> None:
        self._folder, self._before = folder, before or {}
        self._repo_key = pl.lit(repository["repo_key"][0], pl.String)
        # What is made of version 1 profile files lacks values that every real reading has.
        self._has_details = not repository["head"].has_nulls()
        self.write("repo_key", pl.DataFrame({"is_whole": [before is None]}))

    def stage(self, table: Table, frame: pl.DataFrame) -> None:
        """Only new rows are validated, since the others were when they were new."""
        is_long = grows_with_history(table)
        if is_long and (before := self._before.get(table.name)) is not None:
            frame = self._new_rows(table, frame, before)
        if self._has_details:
            validate(table, frame)
        if is_long and isinstance(table, DerivedTable):
            frame = frame.hstack([frame.hash_rows().alias(ROW_HASH.name)])
        self.write(table.name, frame)

    def write(self, name: str, frame: pl.DataFrame) -> None:
        if frame.height:
            with (self._folder / f"{name}.parquet").open("wb") as file:
                keyed = frame.lazy().with_columns(repo_key=self._repo_key)
                keyed.sink_parquet(file, compression="lz4", statistics=False)

    def _new_rows(self, table: Table, frame: pl.DataFrame, before: pl.DataFrame) -> pl.DataFrame:
        if frame[list(table.key)].hash_rows().n_unique() < frame.height:
            validate(table, frame)  # A new row may repeat the key of one that stays.
        old = before[ROW_HASH.name] if isinstance(table, DerivedTable) else before.hash_rows()
        hashes = frame.hash_rows()
        is_kept = hashes.is_in(old.implode())
        if is_kept.sum() < before.height:
            gone = before.filter(~old.is_in(hashes.implode()))
            self.write(GONE + table.name, gone[list(row_identity(table))])
        return frame.filter(~is_kept)
