"""Developer profiles in a DuckDB warehouse."""

from profilehouse.api import connect, export, run, write_readings
from profilehouse.errors import ProfilehouseError
from profilehouse.questions import digest, experts, handover, period, repo, reviewers, show, status

__all__ = [
    "ProfilehouseError",
    "connect",
    "digest",
    "experts",
    "export",
    "handover",
    "period",
    "repo",
    "reviewers",
    "run",
    "show",
    "status",
    "write_readings",
]
__version__ = "0.2.0"
