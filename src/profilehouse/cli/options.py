"""Options that several commands share."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import click

from profilehouse.times import in_utc
from profilehouse.warehouse.location import DEFAULT_WAREHOUSE, WAREHOUSE_VARIABLE, locate

Command = TypeVar("Command", bound=Callable[..., Any])

LEAST_MEMORY_MB = 256
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_MEGABYTES = {"m": 1, "g": 1000, "t": 1000_000}


def duration(text: str) -> timedelta:
    if not re.fullmatch(r"(\d{1,6}(\.\d+)? ?[smhdw] ?)+", text):
        raise ValueError(f"{text!r} is no duration. Write it like 30s, 10m, 1h30m or 2d.")
    parts = re.findall(r"([\d.]+) ?(\w)", text)
    return timedelta(seconds=sum(float(number) * _SECONDS[unit] for number, unit in parts))


def seconds(text: str) -> float:
    return duration(f"{text}s" if text[-1:].isdigit() else text).total_seconds()


def megabytes(text: str) -> int:
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([mgt]?)i?b?", text.lower())
    if not size or (amount := int(float(size[1]) * _MEGABYTES[size[2] or "m"])) < LEAST_MEMORY_MB:
        raise ValueError(f"Give at least {LEAST_MEMORY_MB}MB, written like 800MB or 4GB.")
    return amount


def moment(text: str) -> datetime:
    try:
        return in_utc(text)
    except (ValueError, OverflowError):
        raise ValueError(
            f"{text!r} is no date. Write it like 2026-03-31 or 2026-03-31T14:00Z."
        ) from None


warehouse_option = click.option(
    "--warehouse",
    metavar="FILE",
    callback=lambda _context, _option, value: locate(value),
    help=f"The warehouse.  [default: ${WAREHOUSE_VARIABLE}, else {DEFAULT_WAREHOUSE}]",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)
guard_option = click.option(
    "--guard-formulas/--no-guard-formulas",
    default=True,
    help="In CSV, put ' before text that a spreadsheet would run.  [default: on]",
)
wait_option = click.option(
    "--wait",
    "wait_seconds",
    type=seconds,
    metavar="DURATION",
    envvar="PROFILEHOUSE_WAIT",
    help="How long to wait for a program that has the warehouse open for writing.  [default: 30s]",
)
_LOAD_OPTIONS = (
    warehouse_option,
    click.option(
        "--words",
        "words_file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Your own skills and synonyms.  [default: words.toml beside the warehouse]",
    ),
    click.option(
        "--workers", type=click.IntRange(min=1), help="Processes that parse.  [default: every core]"
    ),
    click.option(
        "--memory",
        "memory_mb",
        type=megabytes,
        metavar="SIZE",
        help="Memory to stay within.  [default: 2.5GB]",
    ),
    wait_option,
)


def load_options(command: Command) -> Command:
    """Each is named after its field of Request; pass them on through `given`."""
    for option in reversed(_LOAD_OPTIONS):
        command = option(command)
    return command


_MODEL_OPTIONS = (
    click.option(
        "--endpoint",
        metavar="URL",
        help="Have the language model there rewrite summaries, such as http://127.0.0.1:8080/v1.",
    ),
    click.option("--model", metavar="NAME", help="The language model's name at --endpoint."),
)


def model_options(command: Command) -> Command:
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command


_RUN_OPTIONS = (
    click.option(
        "--git",
        "repos",
        metavar="REPO",
        multiple=True,
        help="Read this repository's history, from a path or an address. Repeat it for more.",
    ),
    click.option(
        "--git-list",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Read the repositories in this file: one a line, then a name to use if you like.",
    ),
    click.option(
        "--git-org",
        metavar="ADDRESS",
        multiple=True,
        help="Read every repository of this organization or user, such as github.com/prometheus.",
    ),
    click.option(
        "--exclude",
        metavar="PATTERN",
        multiple=True,
        help="Leave out the organization's repositories that fit, such as 'docs-*'.",
    ),
    click.option("--include-forks", is_flag=True, help="Also read the organization's forks."),
    click.option("--include-archived", is_flag=True, help="Also read its archived repositories."),
    click.option(
        "--forge",
        metavar="KIND[=ADDRESS]",
        multiple=True,
        help="Also read pull requests, reviews and issues there. KIND is github or gitea.",
    ),
    click.option("--export", metavar="DIR", help="Keep a Parquet export fresh in this folder."),
    click.option(
        "--report",
        metavar="DIR",
        type=click.Path(file_okay=False, path_type=Path),
        help="Keep the report fresh in this folder.",
    ),
    click.option(
        "--digest",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Keep last month's digest fresh in this Markdown file.",
    ),
    *_MODEL_OPTIONS,
    click.option(
        "--dask",
        metavar="ADDRESS|local",
        help="Read on a Dask cluster: a scheduler's address, or one started here.",
    ),
    click.option(
        "--staging",
        metavar="ADDRESS",
        help="A folder or s3:// address that the cluster's workers share with this machine.",
    ),
)


def run_options(command: Command) -> Command:
    """Those that `run` and `schedule` share. Pass them on to `request_for`."""
    for option in reversed((*_RUN_OPTIONS, *_LOAD_OPTIONS)):
        command = option(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
