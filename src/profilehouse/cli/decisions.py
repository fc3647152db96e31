"""`merge`, `split`, `organization`, `company`, `mark` and `undo`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli.deciding import (
    Entry,
    decide,
    decision_options,
    entries_of,
    require_one_way,
    yes_option,
)
from profilehouse.cli.options import moment, wait_option, warehouse_option
from profilehouse.cli.upgrading import upgrade_if_old

if TYPE_CHECKING:
    from profilehouse.warehouse.connection import Connection

_ID = click.IntRange(min=0)


@click.command()
@click.argument("people", nargs=-1, metavar="PERSON OTHER...")
@decision_options("contributor_id,other_contributor_id")
def merge(people: tuple[str, ...], file: Path | None, **options: Any) -> None:
    """Record that contributors are one person.

    Give each by id, name, login or e-mail address.
    """
    require_one_way(file, people, is_complete=len(people) > 1)
    entries: list[Entry] = [("", (people[0], other)) for other in people[1:]]
    entries = entries or entries_of(file, "contributor_id", "other_contributor_id")
    decide("merge", _merge, entries, options)


def _merge(draft: Connection, one: str, other: str) -> str:
    from profilehouse.queries.search import find_one
    from profilehouse.warehouse import decisions

    return decisions.merge(draft, find_one(draft, one), find_one(draft, other))


@click.command()
@click.argument("words", nargs=-1, metavar="PERSON CAPTURE_ID...")
@decision_options("contributor_id,capture_id")
def split(words: tuple[str, ...], file: Path | None, **options: Any) -> None:
    """Record that some of a contributor's captures are of another person.

    Give the person by id, name, login or e-mail address. An address in the place of a CAPTURE_ID
    stands for all of their captures that have it. Without either, it says which captures there are.
    """
    require_one_way(file, words, is_complete=bool(words))
    leaving: dict[str, tuple[str, list[str]]] = {words[0]: ("", list(words[1:]))} if words else {}
    for place, (person, capture) in entries_of(file, "contributor_id", "capture_id"):
        leaving.setdefault(person, (place, []))[1].append(capture)
    entries = [(place, (person, captures)) for person, (place, captures) in leaving.items()]
    decide("split", _split, entries, options)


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
@decision_options("contributor_id,organization")
def organization(person: str | None, domain: str | None, file: Path | None, **options: Any) -> None:
    """Record where a contributor works. It is marked as yours.

    Give the person by id, name, login or e-mail address.
    """
    require_one_way(file, person is not None, is_complete=domain is not None)
    entries = (
        entries_of(file, "contributor_id", "organization") if file else [("", (person, domain))]
    )
    # A list of everybody, with only some filled in, is the natural file to give.
    filled = [entry for entry in entries if entry[1][1] or not file]
    decide("organization", _set_organization, filled, options)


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
    decide("company", decisions.join_organizations, [("", (names,))], options)


@click.command()
@click.argument("person")
@click.argument("kind", type=click.Choice(["bot", "human", "left"], case_sensitive=False))
@click.option("--on", type=moment, metavar="DAY", help="The day they left.  [default: today]")
@yes_option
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
    decide("mark", _mark, [("", (person, kind, on))], options)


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

    decide("undo", decisions.undo, [("", (number,)) for number in decision_ids], options)
