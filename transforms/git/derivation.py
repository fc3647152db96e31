"""Runs the transforms over one repository's reading.

A transform says which table it derives, and names its parameters after what it needs: a table of
the reading, another derived table, `words` (the text of the user's words file), or
`previous_<table>` (a table as the last run left it, which is empty at first and in a rebuild).
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import polars as pl

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import derived_tables, modules_of
from profilehouse.schemas.git.reading import READING_TABLES
from profilehouse.schemas.validation import conformed, polars_schema

Transform = TypeVar("Transform", bound=Callable[..., pl.DataFrame])
Reading = Mapping[str, pl.DataFrame]

_PREVIOUS = "previous_"
_TRANSFORMS: dict[str, Callable[..., pl.DataFrame]] = {}


def derives(table: Table) -> Callable[[Transform], Transform]:
    def register(transform: Transform) -> Transform:
        _TRANSFORMS[table.name] = transform
        return transform

    return register


def empty(table: Table) -> pl.DataFrame:
    return pl.DataFrame(schema=polars_schema(table))


class Derivation(dict[str, pl.DataFrame]):
    """A reading's tables by name. A derived one is made and validated when it is first wanted."""

    def __init__(
        self, reading: Reading, words: str = "", previous: Callable[[Table], pl.DataFrame] = empty
    ) -> None:
        super().__init__(reading)
        self._words, self._previous = words, previous
        self._tables = {table.name: table for table in READING_TABLES} | derived_tables()
        modules_of("profilehouse.transforms.git")  # Importing a transform registers it.

    def __missing__(self, name: str) -> pl.DataFrame:
        transform = _TRANSFORMS[name]
        arguments = map(self._argument, inspect.signature(transform).parameters)
        self[name] = conformed(self._tables[name], transform(*arguments))
        return self[name]

    def _argument(self, name: str) -> Any:
        if name.startswith(_PREVIOUS):
            return self._previous(self._tables[name.removeprefix(_PREVIOUS)])
        return self._words if name == "words" else self[name]
