"""`report`."""

from functools import partial
from pathlib import Path

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted, say, show
from profilehouse.cli.upgrading import upgrade_if_old

_repeatable = partial(click.option, multiple=True, type=typed_text)


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_repeatable("--org", "organizations", metavar="NAME", help="Only its people.")
@_repeatable("--repo", "repos", metavar="NAME", help="Only the people who worked on it.")
@_repeatable("--team", "teams", metavar="TEAM", help="Only that team of the roster.")
@_repeatable("--contributor", "contributors", metavar="NAME_OR_ID", help="Only this person.")
@warehouse_option
def report(directory: Path, warehouse: Path, **narrowing: tuple[str, ...]) -> None:
    """Write a site to browse and to share. It works from disk, with no network.

    Repeat an option to add people. Options of different kinds narrow each other: --org A --repo B
    is A's people who worked on B.
    """
    upgrade_if_old(warehouse)
    write_and_show_report(warehouse, directory, **narrowing)


def write_and_show_report(warehouse: Path, directory: Path, **narrowing: tuple[str, ...]) -> None:
    from profilehouse.queries.narrowing import Narrowing
    from profilehouse.reporting.site import write_report

    folder = directory.expanduser().resolve()
    written = write_report(warehouse, folder, Narrowing(**narrowing))
    for name in written.edited:
        say(f"Kept {folder / name}: it is no longer part of the report, but somebody changed it.")
    people = sum(name.startswith("people/") for name in written.files)
    removed = f", and removed {counted(len(written.removed), 'stale page')}" * bool(written.removed)
    show(f"Wrote a report of {counted(people, 'person', 'people')}{removed}. Open it in a browser:")
    show(f"  {(folder / 'index.html').as_uri()}")
