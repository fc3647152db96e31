"""Runs statements side by side, since a small one keeps only one core busy."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self, TypeVar

from profilehouse.warehouse.connection import Connection, second_connection

Item = TypeVar("Item")
Result = TypeVar("Result")

SHARED = "memory.main"  # Unlike a temporary table, one made here is seen by every lane.
_AT_ONCE = 2  # A large statement uses every core by itself, so more would only cost memory.


class Lanes:
    """Threads that each have a connection of their own to one file, prepared by `setup`."""

    def __init__(self, connection: Connection, setup: str = "") -> None:
        self._connections = [second_connection(connection) for _ in range(_AT_ONCE)]
        for own in self._connections:
            own.execute(setup)
        self._own, unused = threading.local(), list(self._connections)
        self._threads = ThreadPoolExecutor(
            _AT_ONCE, initializer=lambda: setattr(self._own, "connection", unused.pop())
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for connection in self._connections:
            connection.interrupt()  # One is still at work only after an error or Ctrl-C.
        self._threads.shutdown()
        for connection in self._connections:
            connection.close()

    def start(self, work: Callable[[Connection], Result]) -> Future[Result]:
        return self._threads.submit(lambda: work(self._own.connection))

    def map(
        self, work: Callable[[Connection, Item], Result], items: Iterable[Item]
    ) -> list[Result]:
        return list(self._threads.map(lambda item: work(self._own.connection, item), items))
