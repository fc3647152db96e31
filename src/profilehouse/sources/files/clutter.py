"""Files that lie beside pages and are never pages."""

import re
from collections.abc import Container

from profilehouse.schemas.git.reading import READING_FOLDER, READING_TABLES

_NAMES = frozenset(
    {".ds_store", ".git", ".gitkeep", "__macosx", "_success", "desktop.ini", "icon\r", "thumbs.db"}
)
_STARTS = ("._", "~$", "_committed_", "_started_")
_ENDS = (
    *("~", ".swo", ".swp"),
    *(".crdownload", ".download", ".opdownload", ".part", ".partial", ".tmp"),
    *(":zone.identifier", "_$folder$"),
    ".duckdb",
)
_READING = tuple(f"/{READING_FOLDER}/{table.name}.parquet" for table in READING_TABLES)
_ASSET_FOLDER = re.compile(r"_files(?=/)")
_ASSET = re.compile(r"_files/.*\.(css|js|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf)\Z")


def is_clutter(name: str) -> bool:
    """Whether a system, an editor, an unfinished download or a warehouse left this file."""
    name = name.lower()
    return (
        name in _NAMES
        or name.endswith(_ENDS)
        or name.startswith(_STARTS)
        or ".duckdb." in name
        or name[:1] == name[-1:] == "#"
    )


def is_skipped(name: str) -> bool:
    """Whether to pass over a file or folder that the user did not name."""
    return name[:1] == "." or is_clutter(name)


def pages_owning(folder: str) -> list[str]:
    """A browser saves a page's images and styles in `NAME_files`, beside `NAME.html`."""
    stem = folder.removesuffix("_files")
    return [f"{stem}.html", f"{stem}.htm"] if stem != folder else []


def is_skipped_path(path: str, others: Container[str]) -> bool:
    """The same for a path inside an archive or a bucket, among the others that are known there."""
    folders = (path[: found.end()] for found in _ASSET_FOLDER.finditer(path))
    return (
        any(is_skipped(part) for part in path.split("/") if part not in (".", ".."))
        or any(page in others for folder in folders for page in pages_owning(folder))
        or _ASSET.search(path) is not None  # In a tar, the folder may come before its page.
    )


def is_reading_table(path: str) -> bool:
    """In an archive, the profile files beside a repository's reading load in its place."""
    return f"/{path}".endswith(_READING)
