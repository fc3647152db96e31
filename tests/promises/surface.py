"""What programs can depend on. Run it once, at a release, to write that release's file."""

import dataclasses
import inspect
import json
import pkgutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import click

import profilehouse
from profilehouse.cli.main import commands
from profilehouse.demo.collection import write_collection

FUNCTIONS = (
    "profilehouse:run",
    "profilehouse:connect",
    "profilehouse:export",
    "profilehouse.flows:refresh_warehouse",
    "profilehouse.schemas:star_schemas",
    "profilehouse.history.profiles:write_profiles",
)


def surface(folder):
    """Each promise is one line of text, so that keeping them all is a subset test."""
    write_collection(folder / "pages", 10)
    summary = profilehouse.run(folder / "pages", folder / "w.duckdb")
    return {
        "commands": sorted(_commands()),
        "functions": sorted([*_functions(), *_results(summary, folder)]),
        "columns": sorted(_columns(summary.warehouse)),
    }


def _commands():
    context = click.Context(commands)
    for name in commands.list_commands(context):
        yield name
        parameters = commands.get_command(context, name).params
        arguments = [one for one in parameters if isinstance(one, click.Argument)]
        yield from (f"{name} argument {place}" for place in range(len(arguments)))
        for option in (one for one in parameters if isinstance(one, click.Option)):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"{name} {flag}{'' if option.is_flag else ' VALUE'}"
                choices = getattr(option.type, "choices", ())
                yield from (f"{name} {flag} {choice}" for choice in choices)


def _offered():
    """A function that is gone is a broken promise, and no error."""
    for name in FUNCTIONS:
        with suppress(ImportError, AttributeError):
            yield name, pkgutil.resolve_name(name)


def _functions():
    for name, function in _offered():
        yield name
        parameters = inspect.signature(function).parameters.values()
        for place, parameter in enumerate(parameters):
            yield f"{name}({parameter.name}=)"
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"{name}({parameter.name}) at {place}"
            if parameter.default is not parameter.empty:
                yield f"{name}({parameter.name}) defaults to {parameter.default!r}"
    yield f"profilehouse:{profilehouse.ProfilehouseError.__name__}"


def _results(summary, folder):
    results = {"summary": summary}
    if write_readings := dict(_offered()).get(FUNCTIONS[-1]):
        (results["reading"],) = write_readings([f"{folder}/absent"], folder / "out")
    for name, result in results.items():
        fields = [field.name for field in dataclasses.fields(result)]
        yield from (f"{name}.{one}" for one in {*fields, *dir(result)} if not one.startswith("_"))


def _columns(warehouse):
    listed = """
        select concat_ws(' ', table_name || '.' || column_name, data_type) from duckdb_columns()
        where schema_name = 'main' and not internal
    """
    with profilehouse.connect(warehouse) as connection:
        return [column for (column,) in connection.execute(listed).fetchall()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = surface(Path(scratch))
    file = Path(__file__).with_name(f"release-{sys.argv[1]}.json")
    file.write_text(json.dumps(found, indent=1) + "\n")
