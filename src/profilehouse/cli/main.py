"""The `profilehouse` command."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from profilehouse import __version__
from profilehouse.cli.repetitions import refuse_repetitions
from profilehouse.errors import ProfilehouseError
from profilehouse.escaping import visible

# Each command's module, in the order of the help. A module is imported only when it is needed.
_COMMANDS = {
    "run": "run",
    "demo": "demo",
    "repo": "repo",
    "show": "show",
    "experts": "experts",
    "reviewers": "reviewers",
    "handover": "handover",
    "digest": "digest",
    "sql": "sql",
    "report": "report",
    "export": "export",
    "summarize": "summarize",
    "mcp": "mcp",
    "status": "status",
    "schedule": "schedule",
    "rebuild": "run",
    "git": "git",
    "roster": "roster",
    "merge": "decisions",
    "split": "decisions",
    "organization": "decisions",
    "company": "decisions",
    "mark": "decisions",
    "undo": "decisions",
    "remove": "remove",
    "forget": "forget",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"profilehouse.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command:
            refuse_repetitions(command, ctx, words)
        return name, command, words

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ProfilehouseError as error:
            raise click.ClickException(visible(str(error))) from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # How DuckDB passes on Ctrl-C.
                raise click.Abort from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="profilehouse")
def commands() -> None:
    """Turn git history and developer profile pages into a DuckDB warehouse.

    Read a repository with `profilehouse run --git REPO`, or saved pages with
    `profilehouse run FOLDER`. To look around first, try `profilehouse demo`.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names come in every script, whatever the locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # As an exception, it unwinds the run: the draft is cleared and servers are stopped.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Nothing here multiplies matrices.
    # Searching the libraries' many objects for cycles costs most of a second, at import and exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    commands(prog_name="profilehouse")
