"""Commands to try after a run, ready to paste, with names from the user's own warehouse."""

import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from profilehouse.cli.terminal import show
from profilehouse.warehouse.connection import column_of, open_read_only
from profilehouse.warehouse.location import locate

_REPO = """
    select repo from commits group by repo order by count(*) desc, repo limit 1
"""
_PERSON = """
    select contributor_id, name from dim_contributor
    inner join fact_person_status using (contributor_id) where not is_bot
    order by source, is_active desc nulls last, commits desc nulls last, contributor_id limit 1
"""
_NAMESAKES = """
    select contributor_id from dim_contributor
    where strip_accents(lower(name)) = strip_accents(lower(?))
"""
_SKILL = """
    select canonical_skill from contributor_skills
    left join git_skills using (contributor_id, canonical_skill)
    where contributor_id = ? order by is_language desc, rank, canonical_skill limit 1
"""


def show_next_steps(warehouse: Path, *, has_report: bool) -> None:
    steps = [*questions(warehouse), *[("report", "report")] * (not has_report)]
    where = ["--warehouse", typed(warehouse)] * (warehouse != locate())
    show("\nTry next:")
    for command, argument in steps:
        dashes = ["--"] * argument.startswith("-")
        arguments = [*where, *dashes, argument] if dashes else [argument, *where]
        show(f"  {program()} {shlex.join([command, *arguments])}")


def questions(warehouse: Path) -> list[tuple[str, str]]:
    with open_read_only(warehouse) as connection:
        steps = [("repo", repo) for repo in column_of(connection, _REPO)]
        for person_id, name in connection.execute(_PERSON).fetchall():
            is_unique = column_of(connection, _NAMESAKES, name) == [person_id]
            steps.append(("show", name if is_unique else str(person_id)))
            steps += [("experts", skill) for skill in column_of(connection, _SKILL, person_id)]
    return steps


def program() -> str:
    """After `make demo` the command is in .venv, and not on the PATH."""
    installed = shutil.which("profilehouse", path=sysconfig.get_path("scripts"))
    if not installed:
        return shlex.join([sys.executable, "-m", "profilehouse"])
    on_path = shutil.which("profilehouse")
    if on_path and Path(on_path).samefile(installed):
        return "profilehouse"
    return shlex.quote(typed(Path(installed)))


def typed(path: Path) -> str:
    """Short where it is under the current folder. With ./ it is never taken for an option."""
    here = Path.cwd()
    return f"./{path.relative_to(here)}" if path.is_relative_to(here) else str(path)
