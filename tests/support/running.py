"""Runs the product as its users do, and reads its warehouses."""

import os
import subprocess
import sys

from click.testing import CliRunner

import profilehouse
from profilehouse.cli.main import commands

COMMAND = [sys.executable, "-m", "profilehouse"]


def cli(*arguments, **options):
    """The command in a process of its own."""
    options["env"] = os.environ | options.get("env", {})
    options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )


def invoke(*arguments):
    """The command in this process, which is quicker. An unexplained error is raised."""
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def query(warehouse, sql, *parameters):
    with profilehouse.connect(warehouse) as connection:
        return connection.execute(sql, parameters).fetchall()


def value(warehouse, sql, *parameters):
    ((only,),) = query(warehouse, sql, *parameters)
    return only


def save(folder, **pages):
    """Writes each page as NAME.txt."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pages.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="")
    return folder
