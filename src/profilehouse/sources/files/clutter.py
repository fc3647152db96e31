"""Files that lie beside pages and are never pages."""

_NAMES = frozenset(
    {".ds_store", ".git", ".gitkeep", "__macosx", "_success", "desktop.ini", "icon\r", "thumbs.db"}
)
_STARTS = ("._", "~$")
_ENDS = (
    *("~", ".swo", ".swp"),
    *(".crdownload", ".download", ".opdownload", ".part", ".partial", ".tmp"),
    ":zone.identifier",
    ".duckdb",
)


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


def has_skipped_part(relative_path: str) -> bool:
    """The same for a path inside an archive or a bucket."""
    return any(is_skipped(part) for part in relative_path.split("/") if part not in (".", ".."))
