"""The errors that users are meant to read."""

from profilehouse.secrets import without_secrets


class ProfilehouseError(Exception):
    """A failure whose message names the cause and the next step, so it needs no traceback."""

    def __init__(self, message: str) -> None:
        super().__init__(without_secrets(message))


class WorkerError(ProfilehouseError):
    """A worker died or failed over one item, which says nothing of the others."""


def cause_of(error: BaseException) -> str:
    """A library's error, short enough to stand in a sentence of ours."""
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
