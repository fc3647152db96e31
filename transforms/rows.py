"""Rows gathered in Python, and the polars frames that they become."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

import polars as pl

from profilehouse.schemas.columns import Column, Table
from profilehouse.schemas.validation import POLARS_TYPES

Frames = dict[Table, pl.DataFrame]
Row = dict[str, Any]


class Rows(defaultdict[str, list[Row]]):
    """Rows by table name. A row gives every column of its table, by name.

    Polars takes flat values from Python many times faster than nested ones. So a month is given as
    months since year 0, and a list of text through `packed`.
    """

    def __init__(self) -> None:
        super().__init__(list)
        self._columns: defaultdict[tuple[str, str], list[Any]] = defaultdict(list)

    def settle(self) -> None:
        """Turns the rows into columns, which is quickest while they are in the CPU's cache."""
        for table, rows in self.items():
            for column in rows[0] if rows else ():
                self._columns[table, column] += map(itemgetter(column), rows)
        self.clear()

    def frame(self, table: Table) -> pl.DataFrame:
        self.settle()
        flat = pl.DataFrame(
            _series(column, self._columns[table.name, column.name]) for column in table.columns
        )
        return flat.select(map(_unpacked, table.columns))


def packed(items: Iterable[str] | None) -> str | None:
    return None if items is None else "\n".join(items)


def _is_month(column: Column) -> bool:
    return column.type == "DATE" and column.name.endswith("month")


def _series(column: Column, values: Sequence[Any]) -> pl.Series:
    if column.type.endswith("[]"):
        return pl.Series(column.name, values, pl.String)
    dtype = pl.Int32() if _is_month(column) else POLARS_TYPES[column.type]
    return pl.Series(column.name, values, dtype)


def _unpacked(column: Column) -> pl.Expr:
    value = pl.col(column.name)
    if _is_month(column):
        return pl.date(value // 12, value % 12 + 1, 1).alias(column.name)
    if column.type.endswith("[]"):
        items = value.str.split("\n").list.filter(pl.element() != "")
        return items.cast(POLARS_TYPES[column.type])
    return value
