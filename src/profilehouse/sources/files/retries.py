"""Tell a failure of the disk or the network from a fault in the data, and retry the former."""

import time
from collections.abc import Callable
from typing import TypeVar

from profilehouse.errors import ProfilehouseError

T = TypeVar("T")

_PAUSES_SECONDS = (0.05, 0.25)
_NOT_CURED_BY_WAITING = (FileNotFoundError, NotADirectoryError, PermissionError, ProfilehouseError)


class ReadError(Exception):
    """Bytes could not be fetched. Not an OSError, which decompressors raise for damaged data."""

    def __init__(self, error: Exception) -> None:
        super().__init__(error)
        self.error = error

    @property
    def cause(self) -> str:
        if isinstance(self.error, FileNotFoundError):
            return "it does not exist"
        cause = getattr(self.error, "strerror", None) or str(self.error)
        return cause.rstrip(".") or type(self.error).__name__

    @property
    def is_sporadic(self) -> bool:
        """Whether another reader of the same file may have been spared."""
        return not isinstance(self.error, _NOT_CURED_BY_WAITING)


def with_retries(fetch: Callable[[], T]) -> T:
    pauses = iter(_PAUSES_SECONDS)
    while True:
        try:
            return fetch()
        except Exception as error:  # Each store's client has exceptions of its own.
            pause = next(pauses, None)
            if pause is None or isinstance(error, _NOT_CURED_BY_WAITING):
                raise ReadError(error) from error
            time.sleep(pause)
