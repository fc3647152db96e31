"""The SQL files. A model's file holds one SELECT, and its first comment says what a row is."""

import re
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from profilehouse import sql

_FOLDER = Path(sql.__file__).parent
_READS = re.compile(r"\b(?:from|join)\s+(\w+)")
_DEFINES = re.compile(r"(\w+) as (?:materialized )?\(")


class Model(NamedTuple):
    name: str
    folder: str
    query: str

    @property
    def description(self) -> str:
        lines = takewhile(lambda line: line.startswith("--"), self.query.splitlines())
        return " ".join(line.removeprefix("--").strip() for line in lines)

    @property
    def reads(self) -> set[str]:
        code = re.sub("--.*", "", self.query)
        return set(_READS.findall(code)) - set(_DEFINES.findall(code))


def script(name: str) -> str:
    return (_FOLDER / f"{name}.sql").read_text("utf-8")


@cache
def models(*folders: str) -> tuple[Model, ...]:
    """The folders' files, each after those that it reads, and otherwise by name."""
    found = {
        file.stem: Model(file.stem, folder, file.read_text("utf-8"))
        for folder in folders
        for file in sorted((_FOLDER / folder).glob("*.sql"))
    }
    graph = {name: sorted(model.reads & found.keys()) for name, model in found.items()}
    return tuple(found[name] for name in TopologicalSorter(graph).static_order())
