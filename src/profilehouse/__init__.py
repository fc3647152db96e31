"""Developer profiles in a DuckDB warehouse."""

from profilehouse.api import connect, export, run
from profilehouse.errors import ProfilehouseError

__all__ = ["ProfilehouseError", "connect", "export", "run"]
__version__ = "0.2.0"
