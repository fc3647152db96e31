"""Tell a failure of the disk or the network from a fault in the data, and retry the former."""

import time
from collections.abc import Callable
from typing import TypeVar

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import is_web, without_secrets

T = TypeVar("T")

_PAUSES_SECONDS = (0.05, 0.25)
_NOT_CURED_BY_WAITING = (NotADirectoryError, PermissionError, ProfilehouseError)


class ReadError(Exception):
    """Bytes could not be fetched. Not an OSError, which decompressors raise for damaged data."""

    def __init__(self, error: Exception) -> None:
        # fsspec reports any failure of a web server as a missing file, with the truth as its cause.
        is_disguised = isinstance(error, FileNotFoundError) and is_web(str(error))
        self.error = (is_disguised and error.__cause__) or error
        super().__init__(self.cause)

    @property
    def is_missing(self) -> bool:
        return isinstance(self.error, FileNotFoundError) or getattr(self.error, "status", 0) == 404

    @property
    def cause(self) -> str:
        if self.is_missing:
            return "it does not exist"
        cause = getattr(self.error, "strerror", None) or str(self.error)
        return without_secrets(cause).rstrip(".") or type(self.error).__name__

    @property
    def is_sporadic(self) -> bool:
        """Whether another reader of the same file may have been spared."""
        return not (self.is_missing or isinstance(self.error, _NOT_CURED_BY_WAITING))


def with_retries(fetch: Callable[[], T]) -> T:
    pauses = iter(_PAUSES_SECONDS)
    while True:
        try:
            return fetch()
        except Exception as error:  # Each store's client has exceptions of its own.
            failure, pause = ReadError(error), next(pauses, None)
            if pause is None or not failure.is_sporadic:
                raise failure from None
            time.sleep(pause)
