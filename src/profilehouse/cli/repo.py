"""`repo`."""

from pathlib import Path

import click

from profilehouse.cli.formats import answer_format_option, show_answer
from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import typed_text
from profilehouse.cli.upgrading import upgrade_if_old


@click.command()
@click.argument("name", type=typed_text)
@answer_format_option
@warehouse_option
def repo(name: str, output_format: str, warehouse: Path) -> None:
    """Show whom a repository rests on, who knows its parts, and its risks.

    NAME is owner/name, or just the name.
    """
    from profilehouse.cli.repo_text import repo_wording
    from profilehouse.queries.repo_names import find_repo
    from profilehouse.queries.repo_profile import repo_profiles
    from profilehouse.queries.search import open_for_answers

    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "repo_risk") as connection:
        (profile,) = repo_profiles(connection, [find_repo(connection, name)]).values()
    show_answer(profile, repo_wording(profile), output_format)
