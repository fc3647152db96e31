"""Reads repositories into a folder, as `profilehouse git` does."""

from profilehouse.sources.git.profiles import RepoReading, write_profiles

__all__ = ["RepoReading", "write_profiles"]
