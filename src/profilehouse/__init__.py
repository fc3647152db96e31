"""Developer profiles in a DuckDB warehouse."""

from profilehouse.api import connect, export, run, write_readings
from profilehouse.errors import ProfilehouseError

__all__ = ["ProfilehouseError", "connect", "export", "run", "write_readings"]
__version__ = "0.2.0"
