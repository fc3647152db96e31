"""`handover`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from profilehouse.cli.formats import answer_format_option, show_answer
from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.wording import Blocks, Table, Wording, folder, percent

if TYPE_CHECKING:
    from profilehouse.queries.handover import Handover, Successor

_DUTIES = {"merges": "Merging", "reviews": "Reviewing", "releases": "Releasing"}
_SHOWN = 15


@click.command()
@click.argument("people", metavar="PERSON...", nargs=-1, required=True, type=typed_text)
@click.option("--all", "is_whole", is_flag=True, help=f"List more than {_SHOWN} folders.")
@answer_format_option
@warehouse_option
def handover(people: tuple[str, ...], is_whole: bool, output_format: str, warehouse: Path) -> None:
    """Say what is lost if these people leave, and who could take each part.

    Each PERSON is a name in quotes, a login, an e-mail address or an id.
    """
    from profilehouse.queries.handover import handover as ask
    from profilehouse.queries.search import find_one, open_for_answers

    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "area_people") as connection:
        found = ask(connection, {find_one(connection, typed) for typed in people})
    names = " and ".join(person.name for person in found.people)
    sections = {
        "Code that no other active person knows": _code(found, None if is_whole else _SHOWN),
        "Merging, reviewing and releasing, in the last 12 months": _duties(found),
        "What cannot be told": _limits(found),
    }
    notes = [] if found.repos else ["No history that was read with --git has work of theirs."]
    show_answer(found, Wording(f"Handover from {names}", notes, sections), output_format)


def _code(found: Handover, most: int | None) -> Blocks:
    if not found.code and any(repo.has_all_lines for repo in found.repos):
        yield "None."
    has_several = len(found.repos) > 1
    rows = [
        (
            f"{part.repo}: " * has_several + folder(part.area),
            f"{counted(part.lines, 'line')}, {percent(part.own_lines_pct)} theirs",
            f"{counted(part.recent_credited_commits, 'commit')} in 12 months",
            _next(part.successor),
        )
        for part in found.code[:most]
    ]
    yield Table(("Folder", "Size", "Changes", "Successor"), rows)
    if more := len(found.code) - len(rows):
        yield f"{counted(more, 'more folder')} changed less. --all lists them."


def _duties(found: Handover) -> Blocks:
    if found.repos and not found.duties:
        yield "Nothing that the history shows rests on them."
    rows = [
        (
            f"{_DUTIES[duty.kind]} in {duty.repo}",
            f"{duty.done:,} of {duty.total:,} {duty.kind}",
            _next(duty.successor),
        )
        for duty in found.duties
    ]
    yield Table(("Work", "Their part", "Successor"), rows)


def _next(successor: Successor | None) -> str:
    return f"next: {successor.name} ({successor.why})" if successor else "no credible successor"


def _limits(found: Handover) -> Blocks:
    for repo in found.repos[:_SHOWN]:
        if repo.is_dormant:
            yield f"{repo.repo} is dormant, so its 12 months end at its last work."
        if not repo.has_all_lines:
            yield f"{repo.repo} was read in part, so who alone knows its code is unknown."
        if repo.unseen:
            yield f"The history of {repo.repo} shows few or no {' or '.join(repo.unseen)}."
