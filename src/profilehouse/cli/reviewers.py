"""`reviewers`."""

from pathlib import Path
from typing import IO

import click

from profilehouse.cli.formats import answer_format_option, show_answer
from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError
from profilehouse.wording import Table, Wording


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=typed_text)
@click.option("--diff", type=click.File("rb"), help="A diff or patch to review; - is the input.")
@click.option("--author", type=typed_text, metavar="PERSON", help="Who wrote it, to leave out.")
@click.option(
    "--repo",
    "repos",
    type=typed_text,
    metavar="NAME",
    multiple=True,
    help="The repository.  [default: the one that has the paths]",
)
@click.option("--limit", type=click.IntRange(min=1), default=3, help="How many.  [default: 3]")
@answer_format_option
@warehouse_option
def reviewers(
    paths: tuple[str, ...],
    diff: IO[bytes] | None,
    author: str | None,
    repos: tuple[str, ...],
    limit: int,
    output_format: str,
    warehouse: Path,
) -> None:
    """Say who should review a change, and who could learn the area.

    Each PATH is a file or folder from the top of the repository. It may be new.
    """
    if not (paths or diff):
        raise click.UsageError("Give a PATH, or a --diff.")
    from profilehouse.queries.reviewers import reviewers_for
    from profilehouse.queries.search import open_for_answers
    from profilehouse.sources.git.diffs import read_diff

    changed = read_diff(diff.read() if diff else b"")
    if diff and not changed.paths:
        raise ProfilehouseError(f"{diff.name}: it changes no file. Give the output of `git diff`.")
    paths = (*paths, *changed.paths)
    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "area_people") as connection:
        found = reviewers_for(connection, paths, repos, author or changed.author_address, limit)
    sections = {
        title: [Table(("Name", "Why"), [(p.name, p.why) for p in found if p.is_learner == learns])]
        for title, learns in (("Ask", False), ("To spread the knowledge, also ask", True))
    }
    what = paths[0] if len(paths) == 1 else counted(len(paths), "path")
    notes = [f"In {found[0].repo}." if found else "Nobody else has worked there enough lately."]
    show_answer(found, Wording(f"Reviewers for {what}", notes, sections), output_format)
