"""Runs the transforms over one repository's reading.

A transform says which table it derives, and names its parameters after what it needs: a table of
the reading, another derived table, `words` (the text of the user's words file), or
`previous_<table>` (a table with `is_reused` as the last run left it, or empty).
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from functools import cache
from graphlib import TopologicalSorter
from typing import Any, TypeVar

import polars as pl

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import derived_tables, modules_of
from profilehouse.schemas.git.reading import READING_TABLES
from profilehouse.schemas.validation import conformed, polars_schema

Transform = TypeVar("Transform", bound=Callable[..., pl.DataFrame])
Reading = Mapping[str, pl.DataFrame]

_PREVIOUS = "previous_"
_AT_ONCE = 2  # While one transform runs Python, another keeps polars busy. More only cost memory.
_TRANSFORMS: dict[str, Callable[..., pl.DataFrame]] = {}


def derives(table: Table) -> Callable[[Transform], Transform]:
    def register(transform: Transform) -> Transform:
        _TRANSFORMS[table.name] = transform
        return transform

    return register


def empty(table: Table) -> pl.DataFrame:
    return _no_rows(table).clone()


@cache
def _no_rows(table: Table) -> pl.DataFrame:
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
        return self._store(name, _TRANSFORMS[name](*map(self._argument, _needs(name))))

    def derive_all(self) -> Iterator[tuple[str, pl.DataFrame]]:
        """Each derived table as it is ready. Only the transforms leave the caller's thread."""
        given = derived_tables().keys() & self.keys()
        yield from ((name, self[name]) for name in sorted(given))
        names = derived_tables().keys() - given
        order = TopologicalSorter({name: sorted(names & {*_needs(name)}) for name in names})
        order.prepare()
        running: dict[Future[pl.DataFrame], str] = {}
        threads = ThreadPoolExecutor(_AT_ONCE)

        def start_those_ready() -> None:
            for name in order.get_ready():
                arguments = map(self._argument, _needs(name))
                running[threads.submit(_TRANSFORMS[name], *arguments)] = name

        try:
            start_those_ready()
            while running:
                done = next(as_completed(running))
                name = running.pop(done)
                frame = self._store(name, done.result())
                order.done(name)
                start_those_ready()
                yield name, frame
        finally:
            threads.shutdown(cancel_futures=True)

    def _store(self, name: str, frame: pl.DataFrame) -> pl.DataFrame:
        self[name] = conformed(self._tables[name], frame)
        return self[name]

    def _argument(self, name: str) -> Any:
        if name.startswith(_PREVIOUS):
            return self._previous(self._tables[name.removeprefix(_PREVIOUS)])
        return self._words if name == "words" else self[name]


@cache
def _needs(name: str) -> list[str]:
    return list(inspect.signature(_TRANSFORMS[name]).parameters)
