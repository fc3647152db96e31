"""The SQL files. A model's file holds one SELECT, under a comment that documents it.

The comment's first paragraph says what a row is. In a view, a second gives the columns:

    -- commits: The month's commits. A long meaning
    --     goes on in indented lines.
    -- Other columns: dim_contributor, dim_repo

In a staging model or a table of the star, it can name a partition: see partitions.py.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from profilehouse import sql
from profilehouse.schemas.discovery import star_tables
from profilehouse.schemas.star.keys import COMMON_COLUMNS

_FOLDER = Path(sql.__file__).parent
_READS = re.compile(r"\b(?:from|join)\s+(\w+)")
_DEFINES = re.compile(r"\b(\w++) as (?:(?:not )?materialized )?\(")
_MEANING = re.compile(r"^(\w+|Other columns): (.*(?:\n +.*)*)", re.MULTILINE)


class Model(NamedTuple):
    name: str
    folder: str
    query: str
    subject: str = ""  # A view's own folder.

    @property
    def description(self) -> str:
        return " ".join(self._comment().partition("\n\n")[0].split())

    @property
    def own_meanings(self) -> dict[str, str]:
        lines = _MEANING.findall(self._comment().partition("\n\n")[2])
        return {column: " ".join(meaning.split()) for column, meaning in lines}

    @property
    def partition(self) -> str:
        return self.own_meanings.get("Partition", "")

    @property
    def is_view(self) -> bool:
        return self.folder == "views" or (
            self.folder == "star" and star_tables()[self.name].is_view
        )

    @property
    def reads(self) -> frozenset[str]:
        return _tables_in(self.query)

    def _comment(self) -> str:
        lines = takewhile(lambda line: line.startswith("--"), self.query.splitlines())
        return "\n".join(line[3:] for line in lines)


@cache
def _tables_in(query: str) -> frozenset[str]:
    code = re.sub("--.*", "", query)
    return frozenset(_READS.findall(code)) - set(_DEFINES.findall(code))


def script(name: str) -> str:
    return (_FOLDER / f"{name}.sql").read_text("utf-8")


@cache
def models(*folders: str) -> tuple[Model, ...]:
    """The folders' files, each after those that it reads, and otherwise by name."""
    found = {
        file.stem: Model(file.stem, folder, file.read_text("utf-8"), file.parent.name)
        for folder in folders
        for file in sorted((_FOLDER / folder).rglob("*.sql"))
    }
    graph = {name: sorted(model.reads & found.keys()) for name, model in found.items()}
    return tuple(found[name] for name in TopologicalSorter(graph).static_order())


def view_named(name: str) -> Model:
    return next(view for view in models("views") if view.name == name)


def meanings_of(relation: str) -> dict[str, str]:
    """What each column of a view, or of a table of the star, means."""
    return {column.name: column.meaning for column in COMMON_COLUMNS} | _declared(relation)


def _declared(relation: str) -> dict[str, str]:
    if table := star_tables().get(relation):
        return {column.name: column.meaning for column in table.columns}
    own = view_named(relation).own_meanings
    for other in re.findall(r"\w+", own.pop("Other columns", "")):
        own = _declared(other) | own
    return own
