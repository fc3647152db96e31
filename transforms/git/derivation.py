"""Runs the transforms over one repository's reading.

A transform says which table it derives, and names its parameters after what it needs: a table of
the reading, another derived table, `words` (the text of the user's words file), or
`previous_<table>` (a table with `is_reused` as the last run left it, or empty).
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache
from itertools import chain
from threading import Condition
from typing import Any, TypeVar

import polars as pl

from profilehouse.schemas.columns import Table
from profilehouse.schemas.discovery import derived_tables, modules_of
from profilehouse.schemas.git.reading import READING_TABLES
from profilehouse.schemas.validation import conformed, polars_schema, typed

Transform = TypeVar("Transform", bound=Callable[..., pl.DataFrame])
Reading = Mapping[str, pl.DataFrame]

_PREVIOUS = "previous_"
_AT_ONCE = 2  # While one transform runs Python, another keeps polars busy. More only cost memory.
_OF_EVERY_CHANGE = {"file_changes", "change_roles"}  # The longest tables, by far.
_TRANSFORMS: dict[str, Callable[..., pl.DataFrame]] = {}


def derives(table: Table) -> Callable[[Transform], Transform]:
    def register(transform: Transform) -> Transform:
        _TRANSFORMS[table.name] = transform
        return transform

    return register


def with_previous(
    previous: pl.DataFrame,
    inputs: pl.DataFrame,
    key: str,
    derive: Callable[[pl.DataFrame], pl.DataFrame],
) -> pl.DataFrame:
    """A row for each of `inputs`. Only those whose `key` the last run did not have are derived."""
    known, new = previous, inputs
    if not previous.is_empty():
        known = previous.join(inputs, on=key, how="semi")
        new = inputs.join(previous, on=key, how="anti", maintain_order="left")
    if new.is_empty():
        return known
    return pl.concat([known, derive(new).select(previous.columns)], how="vertical_relaxed")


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
        self._order = _in_order()

    def __missing__(self, name: str) -> pl.DataFrame:
        self[name] = conformed(self._tables[name], self._transformed(name))
        return self[name]

    def all_tables(self) -> Iterator[tuple[Table, pl.DataFrame]]:
        """Each table as it is ready, for the caller to validate what it takes of it."""
        given = [name for name in self._tables if name in self]
        waiting = [name for name in self._order if name not in self]
        unfinished, progress = set(waiting), Condition()

        def first_ready() -> str:
            return next((name for name in waiting if unfinished.isdisjoint(_needs(name))), "")

        def derive_one() -> str:
            with progress:
                waiting.remove(name := progress.wait_for(first_ready))
            try:
                self[name] = typed(self._tables[name], self._transformed(name))
            finally:
                with progress:
                    unfinished.remove(name)
                    progress.notify_all()
            return name

        threads, turns = ThreadPoolExecutor(_AT_ONCE), range(len(waiting))
        try:
            if pl.thread_pool_size() == 1:  # A worker has one core.
                ready = (derive_one() for _ in turns)
            else:
                started = [threads.submit(derive_one) for _ in turns]
                ready = (future.result() for future in as_completed(started))
            yield from ((self._tables[name], self[name]) for name in chain(given, ready))
        finally:
            threads.shutdown(cancel_futures=True)

    def _transformed(self, name: str) -> pl.DataFrame:
        return _TRANSFORMS[name](*map(self._argument, _needs(name)))

    def _argument(self, name: str) -> Any:
        if name.startswith(_PREVIOUS):
            return self._previous(self._tables[name.removeprefix(_PREVIOUS)])
        return self._words if name == "words" else self[name]


@cache
def _in_order() -> list[str]:
    """The derived tables. The longer the chain that waits for one, the earlier it comes."""
    modules_of("profilehouse.transforms.git")  # Importing a transform registers it.
    return sorted(derived_tables(), key=_chain_after, reverse=True)


@cache
def _chain_after(name: str) -> int:
    waiting = (other for other in derived_tables() if name in _needs(other))
    cost = 1 if _OF_EVERY_CHANGE.isdisjoint(_needs(name)) else 4
    return cost + max(map(_chain_after, waiting), default=0)


@cache
def _needs(name: str) -> list[str]:
    return list(inspect.signature(_TRANSFORMS[name]).parameters)
