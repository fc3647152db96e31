"""`status`."""

from datetime import timedelta
from pathlib import Path

import click

from profilehouse.cli.formats import answer_format_option, show_answer
from profilehouse.cli.options import duration, warehouse_option
from profilehouse.errors import ProfilehouseError


@click.command()
@answer_format_option
@click.option("--json", "is_json", is_flag=True, help="Short for --format json.")
@click.option(
    "--max-age",
    type=duration,
    metavar="DURATION",
    help="Exit 1 if the last good run is older than this, such as 1h.",
)
@warehouse_option
def status(output_format: str, is_json: bool, max_age: timedelta | None, warehouse: Path) -> None:
    """Show the contents, stale repositories, the last runs and the rejected files."""
    from profilehouse.cli.status_text import status_wording
    from profilehouse.queries.status import read_status

    found = read_status(warehouse)
    show_answer(found, status_wording(found), "json" if is_json else output_format)
    if found.error:
        raise ProfilehouseError(found.error)
    age = found.seconds_since_good_run
    if max_age is not None and (age is None or age > max_age.total_seconds()):
        since = "There has been no good run"
        if age is not None:
            since = f"The last good run was {timedelta(seconds=round(age))} ago"
        raise ProfilehouseError(f"{since}. Check that the schedule is running.")
