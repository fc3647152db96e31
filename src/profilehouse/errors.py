"""The errors that users are meant to read."""


class ProfilehouseError(Exception):
    """A failure whose message names the cause and the next step, so it needs no traceback."""


def cause_of(error: BaseException) -> str:
    """A library's error, short enough to stand in a sentence of ours."""
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
