"""Rows on stdout, as a table, CSV or JSON."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import islice

from profilehouse.cli.terminal import say, show_table
from profilehouse.escaping import guarded, inert, visible

MOST_TABLE_ROWS = 1000

Row = Sequence[object]


def show_rows(
    columns: Sequence[str], rows: Iterable[Row], output_format: str, *, guard_formulas: bool = True
) -> None:
    if output_format == "csv":
        _show_csv(columns, rows, guard_formulas)
    elif output_format == "json":
        _show_json(columns, rows)
    else:
        shown = list(islice(rows, MOST_TABLE_ROWS + 1))
        show_table(columns, shown[:MOST_TABLE_ROWS])
        if len(shown) > MOST_TABLE_ROWS:
            say(f"Only the first {MOST_TABLE_ROWS:,} rows are shown. --format csv gives them all.")


def _show_csv(columns: Sequence[str], rows: Iterable[Row], guard_formulas: bool) -> None:
    is_terminal = sys.stdout.isatty()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return str(value).lower() if isinstance(value, bool) else value
        text = guarded(value) if guard_formulas else value
        return visible(text) if is_terminal else inert(text)

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)


def _show_json(columns: Sequence[str], rows: Iterable[Row]) -> None:
    keys: list[str] = []
    for column in columns:  # An object would lose one of two columns with the same name.
        keys.append(f"{column}_{len(keys) + 1}" if column in keys else column)
    separator = "["
    for row in rows:
        sys.stdout.write(f"{separator}\n{as_json(dict(zip(keys, row, strict=True)))}")
        separator = ","
    sys.stdout.write("[]\n" if separator == "[" else "\n]\n")


def as_json(value: object, indent: int | None = None) -> str:
    """A terminal obeys more than JSON has to escape, so such text is escaped in full."""
    plain = _plain(value)
    text = json.dumps(plain, ensure_ascii=False, indent=indent)
    return text if visible(text) == text else json.dumps(plain, indent=indent)


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, date | time) else str(value)
