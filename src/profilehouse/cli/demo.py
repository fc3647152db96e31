"""`demo`."""

import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import click

from profilehouse.cli.report import write_and_show_report
from profilehouse.cli.run import run_with_progress, show_summary
from profilehouse.cli.terminal import say, show, show_table
from profilehouse.warehouse.location import beside

DEMO_WAREHOUSE = "data/demo/demo.duckdb"

_RESULT = """
    select
        canonical_skill as skill, count(*) as people, count(distinct organization) as organizations
    from contributor_skills inner join contributors using (contributor_id)
    where not is_language and not is_bot
    group by skill order by people desc, skill limit 8
"""
# Somebody with much to show, whom their name alone finds.
_PERSON_TO_SHOW = """
    select name from contributors
    order by
        count(*) over (partition by strip_accents(lower(name))), is_bot, has_all_repos desc,
        active_months desc nulls last, name
    limit 1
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
    from profilehouse.demo.collection import write_dated_collection
    from profilehouse.demo.workspace import clear_for_demo
    from profilehouse.warehouse.connection import column_of, open_read_only

    inbox = clear_for_demo(warehouse)
    say(f"Writing {pages:,} invented pages to {inbox}...")
    saved_at = write_dated_collection(inbox, pages, seed)
    summary = run_with_progress(
        orchestrate,
        warehouse=warehouse,
        sources=(str(inbox),),
        command="demo",
        captured_at=saved_at,
    )
    show_summary(summary)
    with open_read_only(warehouse) as connection:
        cursor = connection.execute(_RESULT)
        show("\nThe commonest skills:\n")
        skills = cursor.fetchall()
        show_table([column[0] for column in cursor.description], skills)
        (person,) = column_of(connection, _PERSON_TO_SHOW)
    _show_next_steps(warehouse, person, skills[0][0] if skills else "Python")
    write_and_show_report(warehouse, beside(warehouse, "report"))


def _show_next_steps(warehouse: Path, person: str, skill: str) -> None:
    program = _program()
    show("\nTry next:")
    for arguments in (
        ("show", person),
        ("experts", skill),
        ("sql", "select name, organization, commits from contributors limit 5"),
        ("report", _typed(beside(warehouse, "report"))),
    ):
        show(f"  {program} {shlex.join([*arguments, '--warehouse', _typed(warehouse)])}")
    show(f"  {program} run FOLDER    # your own pages, into your own warehouse\n")


def _program() -> str:
    """After `make demo` the command is in .venv, and not on the PATH."""
    installed = shutil.which("profilehouse", path=sysconfig.get_path("scripts"))
    if not installed:
        return shlex.join([sys.executable, "-m", "profilehouse"])
    on_path = shutil.which("profilehouse")
    if on_path and Path(on_path).samefile(installed):
        return "profilehouse"
    return shlex.quote(_typed(Path(installed)))


def _typed(path: Path) -> str:
    """Short where it is under the current folder. With ./ it is never taken for an option."""
    here = Path.cwd()
    return f"./{path.relative_to(here)}" if path.is_relative_to(here) else str(path)
