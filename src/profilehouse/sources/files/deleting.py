"""Deletes a raw file, but only the very one that was read."""

import os

from profilehouse.sources.files.files import find_files
from profilehouse.sources.files.paths import is_address, path_as_bytes


def is_present(path: str) -> bool:
    """An object in a store is taken to be there still."""
    return is_address(path) or os.path.exists(path_as_bytes(path))


def delete_if_unchanged(path: str, stamp: str | None) -> str | None:
    """Gives the cause if the file is left on purpose. With no stamp, its name says whose it is."""
    if is_address(path):
        return "delete it with the store's own tools"
    name = os.fsdecode(path_as_bytes(path))
    if stamp and [file.stamp for file in find_files([name])] != [stamp]:
        return "it has changed since it was read, and may hold somebody else"
    os.unlink(name)
    return None
