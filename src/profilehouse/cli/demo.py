"""`demo`."""

import shlex
import shutil
from pathlib import Path

import click

from profilehouse.cli.report import write_and_show_report
from profilehouse.cli.run import run_with_progress, show_summary
from profilehouse.cli.terminal import say, show, show_table
from profilehouse.warehouse.location import beside

DEMO_WAREHOUSE = "data/demo/demo.duckdb"

_KEY_PEOPLE = """
    select repo, string_agg(name, ', ' order by rank) as "rests on", active_people
    from key_people inner join repo_risk using (repo_id, repo)
    group by all order by active_people desc, repo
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
    """Try everything on invented people, in a warehouse of its own, and write their report."""
    from profilehouse.cli.next_steps import program, questions, typed
    from profilehouse.demo.collection import write_dated_collection, write_page_for_git
    from profilehouse.demo.repositories import write_repositories
    from profilehouse.demo.workspace import clear_for_demo

    inbox = clear_for_demo(warehouse)
    say(f"Writing {pages:,} invented pages and a few repositories beside {warehouse}...")
    saved_at = write_dated_collection(inbox, pages - 1, seed)
    paged = write_page_for_git(inbox, pages - 1, seed)
    repos = []
    if shutil.which("git"):
        repos = write_repositories(beside(warehouse, "projects"), seed, saved_at, paged)
    else:
        say("git is not on the PATH, so the repositories are left out.")
    fields = {"sources": (str(inbox),), "repos": tuple(map(str, repos)), "captured_at": saved_at}
    show_summary(run_with_progress(orchestrate, warehouse=warehouse, command="demo", **fields))
    if repos:
        _change_things(warehouse, repos, seed)
        _show_key_people(warehouse)

    report = beside(warehouse, "report")
    show("\nTry next:")
    for step in (*questions(warehouse), ("report", typed(report))):
        show(f"  {program()} {shlex.join([*step, '--warehouse', typed(warehouse)])}")
    show(f"  {program()} run --git REPO    # a repository of your own, into your own warehouse\n")
    write_and_show_report(warehouse, report)


def _change_things(warehouse: Path, repos: list[Path], seed: int) -> None:
    """A second run, after a force push, with a roster of teams and with one repository's forge."""
    from profilehouse.demo.repositories import force_push, roster_rows
    from profilehouse.demo.reviews import add_reviews
    from profilehouse.pipeline.request import Request
    from profilehouse.pipeline.runner import Runner
    from profilehouse.pipeline.steps import refresh
    from profilehouse.warehouse.connection import Connection
    from profilehouse.warehouse.roster import record_roster

    def add_to(draft: Connection) -> None:
        record_roster(draft, roster_rows())
        add_reviews(draft, repos[0], seed)

    say("Adding a roster of teams, and pull requests...")
    force_push(repos[-1])
    refresh(Request(warehouse, command="demo", repos=(str(repos[-1]),), decide=add_to), Runner())


def _show_key_people(warehouse: Path) -> None:
    from profilehouse.warehouse.connection import open_read_only

    with open_read_only(warehouse) as connection:
        cursor = connection.execute(_KEY_PEOPLE)
        show("")
        show_table([column[0] for column in cursor.description], cursor.fetchall())
