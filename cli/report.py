"""`report`."""

from pathlib import Path

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.cli.terminal import counted, say, show


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--org", "organizations", metavar="DOMAIN", multiple=True, help="Only its people. Repeatable."
)
@click.option(
    "--repo", "repos", metavar="OWNER/NAME", multiple=True, help="Only its people. Repeatable."
)
@click.option(
    "--contributor",
    "contributors",
    metavar="NAME_OR_ID",
    multiple=True,
    help="Only this person. Repeatable.",
)
@warehouse_option
def report(directory: Path, warehouse: Path, **narrowing: tuple[str, ...]) -> None:
    """Write a site to browse and to share. It works from disk, with no network.

    Options of different kinds narrow each other: --org A --repo B is A's people who worked on B.
    """
    write_and_show_report(warehouse, directory, **narrowing)


def write_and_show_report(warehouse: Path, directory: Path, **narrowing: tuple[str, ...]) -> None:
    from profilehouse.reporting.scope import Narrowing
    from profilehouse.reporting.site import write_report

    folder = directory.expanduser().resolve()
    written = write_report(warehouse, folder, Narrowing(**narrowing))
    for name in written.edited:
        say(f"Kept {folder / name}: it is no longer part of the report, but somebody changed it.")
    people = sum(name.startswith("people/") for name in written.files)
    removed = f", and removed {counted(len(written.removed), 'stale page')}" * bool(written.removed)
    show(f"Wrote a report of {counted(people, 'person', 'people')}{removed}. Open it in a browser:")
    show(f"  {(folder / 'index.html').as_uri()}")
