"""Fetches the repositories of a run, and keeps their readings in a folder beside the warehouse."""

from dataclasses import dataclass, field
from pathlib import Path

from profilehouse.pipeline.request import Request
from profilehouse.pipeline.runner import Runner
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.write_lock import WriteLock


@dataclass
class Repositories:
    folders: list[str] = field(default_factory=list)  # Each holds a reading.
    errors: list[str] = field(default_factory=list)


def git_folder(warehouse: Path) -> Path:
    return beside(warehouse, "git")


def read_repositories(request: Request, lock: WriteLock, runner: Runner) -> Repositories | None:
    if not request.repos and not request.git_list:
        return None
    from profilehouse.sources.git.profiles import write_profiles

    readings = write_profiles(request.repos, git_folder(request.warehouse))
    errors = [reading.error for reading in readings if reading.error]
    return Repositories([str(git_folder(request.warehouse))], errors)
