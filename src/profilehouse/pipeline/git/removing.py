"""Deletes what is kept of a removed repository beside the warehouse."""

import shutil
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.repositories import git_folder
from profilehouse.sources.git.fetching import is_address, parse_address
from profilehouse.sources.git.registry import Registry
from profilehouse.sources.git.stamps import Stamps
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.repo_checks import drop_checks


def delete_own_files(
    warehouse: Path, repo: str, repo_keys: list[str], staying: Container[str]
) -> None:
    """Its readings, the clones that we made, and our notes of it. A user's own clone stays.

    A clone that continued a reading from elsewhere is noted under another key, so its name counts
    too, unless that key is among those `staying` in the warehouse.
    """
    out = git_folder(warehouse)
    registry = Registry(out)
    known = [
        each
        for each in registry.known.values()
        if each.key in repo_keys or (each.name.lower() == repo.lower() and each.key not in staying)
    ]
    sources = drop_checks(warehouse, {each.name for each in known} or {repo})
    _delete_our_clones(warehouse, sources, [out / each.traits.place for each in known])
    endings = tuple(f"-{key[:8]}" for key in (*repo_keys, *(each.key for each in known)))
    for folder in out.glob("[!.]*"):
        if folder.name.endswith(endings):
            shutil.rmtree(folder)
    for each in known:
        registry.forget(each.key)
    Stamps(out).clear()


def _delete_our_clones(warehouse: Path, sources: list[str], clones: list[Path]) -> None:
    ours = beside(warehouse, "clones").resolve()
    for source in filter(is_address, sources):
        with suppress(ProfilehouseError):
            clones.append(parse_address(source).clone_in(ours))
    for clone in map(Path.resolve, clones):
        if ours in clone.parents and clone.exists():
            shutil.rmtree(clone)
            with suppress(OSError):
                clone.parent.rmdir()
