"""Keeps a folder of profiles from git history beside the warehouse, for the run to load."""

from pathlib import Path

from profilehouse.pipeline.request import Request
from profilehouse.warehouse.location import beside


def git_folder(warehouse: Path) -> Path:
    return beside(warehouse, "git")


def read_repositories(request: Request) -> tuple[str, ...]:
    """Gives an error for each repository that could not be read."""
    from profilehouse.sources.git.profiles import write_profiles

    readings = write_profiles(request.repos, git_folder(request.warehouse))
    for reading in readings:
        for warning in reading.warnings:
            request.progress.tell(f"Warning: {reading.repo}: {warning}")
    return tuple(reading.error for reading in readings if reading.error)
