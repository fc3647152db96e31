"""`demo`."""

import shlex
from pathlib import Path

import click

from profilehouse.cli.run import run_with_progress, show_summary
from profilehouse.cli.terminal import say, show, show_table

DEMO_WAREHOUSE = "data/demo/demo.duckdb"

_RESULT = """
    select
        canonical_skill as skill, count(*) as people, count(distinct organization) as organizations
    from contributor_skills inner join contributors using (contributor_id)
    where not is_language and not is_bot
    group by skill order by people desc, skill limit 8
"""


@click.command()
@click.option("--pages", type=click.IntRange(min=10), default=400, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--orchestrate/--no-orchestrate",
    default=True,
    help="Start a Prefect server for the run.  [default: on]",
)
@click.option(
    "--warehouse",
    metavar="FILE",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    default=DEMO_WAREHOUSE,
    show_default=True,
    help="The demo's own warehouse. One that holds real people is refused.",
)
def demo(pages: int, seed: int, orchestrate: bool, warehouse: Path) -> None:
    """Try everything on invented people, in a warehouse of its own."""
    from profilehouse.demo.collection import write_collection
    from profilehouse.demo.workspace import clear_for_demo
    from profilehouse.warehouse.connection import open_read_only

    inbox = clear_for_demo(warehouse)
    say(f"Writing {pages:,} invented pages to {inbox}...")
    write_collection(inbox, pages, seed)
    summary = run_with_progress(
        orchestrate, warehouse=warehouse, sources=(str(inbox),), command="demo"
    )
    show_summary(summary)
    with open_read_only(warehouse) as connection:
        cursor = connection.execute(_RESULT)
        show("\nThe commonest skills:\n")
        show_table([column[0] for column in cursor.description], cursor.fetchall())
    _show_next_steps(warehouse)


def _show_next_steps(warehouse: Path) -> None:
    where = f"--warehouse {shlex.quote(str(warehouse))}"
    show("\nTry next:")
    show(
        f'  profilehouse sql "select name, organization, commits from contributors limit 5" {where}'
    )
    show(f"  profilehouse status {where}")
    show("  profilehouse run FOLDER    # your own pages, into your own warehouse")
