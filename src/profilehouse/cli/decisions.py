"""`merge`, `split`, `organization`, `company`, `mark` and `undo`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.options import Command, moment, wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.terminal import say, show
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection

# Where a decision was written (empty for the command line), and its arguments.
Entry = tuple[str, tuple[Any, ...]]

_ID = click.IntRange(min=0)
# Any decision can be undone, so none asks first; --yes is accepted as it is by `forget`.
_yes_option = click.option("--yes", is_flag=True, hidden=True, expose_value=False)


def _decision_options(columns: str) -> Callable[[Command], Command]:
    file_option = click.option(
        "--csv",
        "file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help=f"Many at once, from a file with the columns {columns}.",
    )
    return lambda command: file_option(_yes_option(warehouse_option(wait_option(command))))


@click.command()
@click.argument("people", nargs=-1, metavar="PERSON OTHER...")
@_decision_options("contributor_id,other_contributor_id")
def merge(people: tuple[str, ...], file: Path | None, **options: Any) -> None:
    """Record that contributors are one person.

    Give each by id, name, login or e-mail address.
    """
    _require_one_way(file, people, is_complete=len(people) > 1)
    entries: list[Entry] = [("", (people[0], other)) for other in people[1:]]
    entries = entries or _entries_of(file, "contributor_id", "other_contributor_id")
    _decide("merge", _merge, entries, options)


def _merge(draft: Connection, one: str, other: str) -> str:
    from profilehouse.queries.search import find_one
    from profilehouse.warehouse import decisions

    return decisions.merge(draft, find_one(draft, one), find_one(draft, other))


@click.command()
@click.argument("words", nargs=-1, metavar="PERSON CAPTURE_ID...")
@_decision_options("contributor_id,capture_id")
def split(words: tuple[str, ...], file: Path | None, **options: Any) -> None:
    """Record that some of a contributor's captures are of another person.

    Give the person by id, name, login or e-mail address. An address in the place of a CAPTURE_ID
    stands for all of their captures that have it. Without either, it says which captures there are.
    """
    _require_one_way(file, words, is_complete=bool(words))
    leaving: dict[str, tuple[str, list[str]]] = {words[0]: ("", list(words[1:]))} if words else {}
    for place, (person, capture) in _entries_of(file, "contributor_id", "capture_id"):
        leaving.setdefault(person, (place, []))[1].append(capture)
    entries = [(place, (person, captures)) for person, (place, captures) in leaving.items()]
    _decide("split", _split, entries, options)


def _split(draft: Connection, typed: str, captures: list[str]) -> str:
    from profilehouse.queries.search import address_in, find_one
    from profilehouse.sources.lists.decision_files import as_id
    from profilehouse.warehouse import decisions

    person, leaving = find_one(draft, typed), []
    for capture in captures:
        address = address_in(capture)
        leaving += decisions.captures_at(draft, person, address) if address else [as_id(capture)]
    return decisions.split(draft, person, leaving)


@click.command()
@click.argument("person", required=False)
@click.argument("domain", required=False)
@_decision_options("contributor_id,organization")
def organization(person: str | None, domain: str | None, file: Path | None, **options: Any) -> None:
    """Record where a contributor works. It is marked as yours.

    Give the person by id, name, login or e-mail address.
    """
    _require_one_way(file, person is not None, is_complete=domain is not None)
    entries = (
        _entries_of(file, "contributor_id", "organization") if file else [("", (person, domain))]
    )
    # A list of everybody, with only some filled in, is the natural file to give.
    filled = [entry for entry in entries if entry[1][1] or not file]
    _decide("organization", _set_organization, filled, options)


def _set_organization(draft: Connection, typed: str, domain: str) -> str:
    from profilehouse.queries.search import find_one
    from profilehouse.warehouse import decisions

    return decisions.set_organization(draft, find_one(draft, typed), domain)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="DOMAIN_OR_NAME...")
@warehouse_option
@wait_option
def company(names: tuple[str, ...], **options: Any) -> None:
    """Record that domains and names are one company.

    It goes by the first domain. Give one domain alone to confirm that it is a company's.
    """
    from profilehouse.warehouse import decisions

    upgrade_if_old(options["warehouse"])
    _decide("company", decisions.join_organizations, [("", (names,))], options)


@click.command()
@click.argument("person")
@click.argument("kind", type=click.Choice(["bot", "human", "left"], case_sensitive=False))
@click.option("--on", type=moment, metavar="DAY", help="The day they left.  [default: today]")
@_yes_option
@warehouse_option
@wait_option
def mark(person: str, kind: str, on: datetime | None, **options: Any) -> None:
    """Record that a contributor is a bot, is human, or has left.

    Give the person by id, name, login or e-mail address. Somebody who works again after the day
    on which they left is back.
    """
    if on and kind != "left":
        raise click.UsageError("--on gives the day on which somebody left. Leave it out here.")
    upgrade_if_old(options["warehouse"])
    _decide("mark", _mark, [("", (person, kind, on))], options)


def _mark(draft: Connection, typed: str, kind: str, on: datetime | None) -> str:
    from profilehouse.queries.search import find_one
    from profilehouse.warehouse import decisions

    return decisions.mark(draft, find_one(draft, typed), kind, on.date() if on else None)


@click.command()
@click.argument("decision_ids", type=_ID, nargs=-1, required=True, metavar="DECISION_ID...")
@warehouse_option
@wait_option
def undo(decision_ids: tuple[int, ...], **options: Any) -> None:
    """Take back a decision, such as a merge or a roster. The view `decisions` lists them."""
    from profilehouse.warehouse import decisions

    _decide("undo", decisions.undo, [("", (number,)) for number in decision_ids], options)


def _require_one_way(file: Path | None, arguments: object, *, is_complete: bool) -> None:
    if (file and arguments) or not (file or is_complete):
        raise click.UsageError("Give either the arguments or --csv FILE.")


def _entries_of(file: Path | None, *columns: str) -> list[Entry]:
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


def _decide(
    command: str, record: Callable[..., str], entries: Sequence[Entry], options: dict[str, Any]
) -> None:
    """All are recorded, or none."""
    if not entries:
        raise ProfilehouseError("The file holds no decision. Add a row under its header.")
    recorded: list[str] = []

    def decide(draft: Connection) -> None:
        for place, arguments in entries:
            with _naming(place):
                recorded.append(record(draft, *arguments))

    change_warehouse(command, decide=decide, **options)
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
