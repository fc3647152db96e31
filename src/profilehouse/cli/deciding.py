"""What the commands that record decisions share: their options, their files and the recording."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import Command, wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import say, show
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection

# Where a decision was written (empty for the command line), and its arguments.
Entry = tuple[str, tuple[Any, ...]]

# Any decision can be undone, so none asks first; --yes is accepted as it is by `forget`.
yes_option = click.option("--yes", is_flag=True, hidden=True, expose_value=False)


def decision_options(columns: str) -> Callable[[Command], Command]:
    file_option = click.option(
        "--csv",
        "file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help=f"Many at once, from a file with the columns {columns}.",
    )
    return lambda command: file_option(yes_option(warehouse_option(wait_option(command))))


def require_one_way(file: Path | None, arguments: object, *, is_complete: bool) -> None:
    if (file and arguments) or not (file or is_complete):
        raise click.UsageError("Give either the arguments or --csv FILE.")


def entries_of(file: Path | None, *columns: str) -> list[Entry]:
    from profilehouse.sources.lists.decision_files import as_id, read_decisions

    def cell_value(column: str, cell: str) -> str:
        # Spreadsheets save an id in many ways, and none of them has a letter.
        is_id = column.endswith("_id") and not any(map(str.isalpha, cell))
        return str(as_id(cell)) if is_id else cell

    entries: list[Entry] = []
    for place, cells in read_decisions(file, columns) if file else ():
        with _naming(place):
            pairs = zip(columns, cells, strict=True)
            entries.append((place, tuple(cell_value(*pair) for pair in pairs)))
    return entries


def decide(
    command: str, record: Callable[..., str], entries: Sequence[Entry], options: dict[str, Any]
) -> None:
    """All are recorded, or none."""
    if not entries:
        raise ProfilehouseError("The file holds no decision. Add a row under its header.")
    recorded: list[str] = []

    def record_all(draft: Connection) -> None:
        for place, arguments in entries:
            with _naming(place):
                recorded.append(record(draft, *arguments))

    change_warehouse(command, decide=record_all, **options)
    for line in recorded:
        show(line)
    if command != "undo" and any(line.startswith("Decision") for line in recorded):
        say("`profilehouse undo NUMBER` takes a decision back.")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except ProfilehouseError as error:
        if not place:
            raise
        raise ProfilehouseError(f"{place}: {error} Nothing was recorded.") from None
