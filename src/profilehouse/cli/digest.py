"""`digest`."""

from pathlib import Path

import click

from profilehouse.cli.formats import format_choice, show_answer
from profilehouse.cli.options import warehouse_option
from profilehouse.cli.show import since_option, typed_span, typed_text, until_option
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.spans import Span


@click.command()
@since_option
@until_option
@click.option(
    "--repo", "repos", type=typed_text, metavar="GLOB", multiple=True, help="Such as 'acme/*'."
)
@click.option(
    "--team", "teams", type=typed_text, metavar="TEAM", multiple=True, help="Of the roster."
)
@click.option("--org", "orgs", type=typed_text, metavar="NAME", multiple=True, help="An employer.")
@format_choice("markdown")
@warehouse_option
def digest(
    since: Span | None,
    until: Span | None,
    repos: tuple[str, ...],
    teams: tuple[str, ...],
    orgs: tuple[str, ...],
    output_format: str,
    warehouse: Path,
) -> None:
    """Tell what happened in a period, beside the period before.

    The default is the last whole month. --until alone gives the period that it names, such as
    2026-Q2. --repo, --team and --org can each be repeated.
    """
    from profilehouse.queries import digest as question
    from profilehouse.queries.search import open_for_answers
    from profilehouse.reporting.digest import digest_wording

    span = typed_span(since or until, until)
    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "sentences") as connection:
        found = question.digest(connection, span, repos, teams, orgs)
    show_answer(found, digest_wording(found), output_format)
