"""Prints users' text as text: no markup is read in it, and no escape is obeyed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Number
from typing import TYPE_CHECKING

import click

from profilehouse.escaping import visible
from profilehouse.wording import counted as counted

if TYPE_CHECKING:
    from rich.console import Console

_WIDTH_OF_A_LOG = 100_000  # Nothing is wrapped where no terminal says how wide it is.


def say(message: str) -> None:
    """A message, on stderr."""
    click.echo(visible(message), err=True)


def show(result: str = "") -> None:
    """A result, on stdout."""
    click.echo(visible(result))


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = _WIDTH_OF_A_LOG
    return made


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(columns):
        sample = next((row[index] for row in rows if row[index] is not None), None)
        is_number = isinstance(sample, Number) and not isinstance(sample, bool)
        table.add_column(
            Text(visible(column)), justify="right" if is_number else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text("NULL", "dim") if v is None else Text(visible(str(v))) for v in row))
    console().print(table)
