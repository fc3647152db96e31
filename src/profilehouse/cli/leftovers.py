"""After `forget`: the files outside the warehouse that still hold the person."""

from contextlib import suppress
from pathlib import Path

from profilehouse.cli.terminal import say, show
from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.erasing import erase_from_reading
from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.sources.files.deleting import delete_if_unchanged, is_present
from profilehouse.warehouse.connection import column_of, open_read_only
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.forgetting import RawFile
from profilehouse.warehouse.outputs import known_outputs
from profilehouse.warehouse.pending_deletions import read_pending, write_pending

_NOT_REACHED = (
    "Not reached: your own tables in the warehouse, a given name or a nickname alone in other "
    "people's text, paths in repositories, raw files that held no profile, and copies elsewhere "
    "(backups, git clones, also ours beside the warehouse, programs that still have the old file "
    "open, and paths that you typed, in Prefect's history)."
)


def show_leftovers(
    warehouse: Path, files: list[RawFile], naming_files: list[str], delete_files: bool
) -> None:
    present = [file for file in files if is_present(file.path)]
    if delete_files:
        delete_pending(warehouse)
    else:
        own = [file.path for file in present if not file.holds_others]
        _show_list("Raw files that still hold the person (delete them)", own)
        _show_list(
            "Readings that still hold the person (delete them, or read the clones with --git)",
            _edit_readings(warehouse, is_dry_run=True),
        )
    shared = [file.path for file in present if file.holds_others]
    _show_list("Archives and crawls that hold the person among others (edit them)", shared)
    _show_list("Other raw files that hold the name", list(filter(is_present, naming_files)))
    _show_list(
        "Exports and reports that may still hold the person (write them again, or delete them)",
        [f"{kind}: {place}" for kind, place in known_outputs(warehouse) if kind != READING_FOLDER],
    )
    say(_NOT_REACHED)


def unfinished_deletions(warehouse: Path) -> list[int]:
    """The people who are gone from the warehouse, and whose files are still to be deleted."""
    query = """
        select alias_id from contributor_aliases
        union select contributor_id from former_contributors
    """
    with open_read_only(warehouse) as connection:
        return sorted(read_pending(warehouse).keys() - set(column_of(connection, query)))


def delete_pending(warehouse: Path) -> None:
    pending, deleted, left = read_pending(warehouse), [], []
    _show_list("Taken out of these readings", _edit_readings(warehouse, is_dry_run=False))
    for contributor_id in unfinished_deletions(warehouse):
        for path, stamp in pending.pop(contributor_id).items():
            try:
                cause = delete_if_unchanged(path, stamp) if is_present(path) else None
            except OSError as error:
                cause = f"{error.strerror}. Run this command again to finish"
                pending.setdefault(contributor_id, {})[path] = stamp
            left += [f"{path}: {cause}"] if cause else []
            deleted += [] if cause else [path]
    write_pending(warehouse, pending)
    _show_list("Deleted", deleted)
    _show_list("Not deleted", left)


def _edit_readings(warehouse: Path, *, is_dry_run: bool) -> list[str]:
    """The readings that `git --out` wrote, and that held a forgotten person."""
    with open_read_only(warehouse) as connection:
        erasures = read_erasures(connection)
    holding = []
    for kind, place in known_outputs(warehouse):
        folder = Path(place, READING_FOLDER)
        with suppress(ProfilehouseError):  # It has been deleted since, or is in a store.
            if kind == READING_FOLDER and erase_from_reading(
                folder, erasures, is_dry_run=is_dry_run
            ):
                holding.append(str(folder))
    return holding


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        show("\n  ".join([f"{heading}:", *lines]))
