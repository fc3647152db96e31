"""The word lists that names and mailboxes are judged by."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))

GIVEN_NAMES = frozenset(_LISTS["given_names"].split())
MACHINES = frozenset(_LISTS["machines"].split())
MACHINE_MAILBOXES = frozenset(_LISTS["machine_mailboxes"].split())
NOT_BOTS = tuple(_LISTS["not_bots"].split())
ORGANIZATIONS = frozenset(_LISTS["organizations"].split())
PARTICLES = frozenset(_LISTS["particles"].split())
ROLES = frozenset(_LISTS["roles"].split())
TITLES = frozenset(_LISTS["titles"].split())
STAND_INS = frozenset(_LISTS["stand_ins"])
TEAMS = frozenset(_LISTS["teams"].split())
