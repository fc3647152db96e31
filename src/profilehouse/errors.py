"""The errors that users are meant to read."""


class ProfilehouseError(Exception):
    """A failure whose message names the cause and the next step, so it needs no traceback."""
