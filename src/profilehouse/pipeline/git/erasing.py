"""Takes forgotten people out of the readings on disk."""

from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.repositories import git_folder
from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.transforms.people.erasure import Erasures


def erase_from_own_readings(warehouse: Path, erasures: Erasures) -> None:
    """A damaged reading cannot be edited, so it goes."""
    for folder in git_folder(warehouse).glob(f"*/*{READING_FOLDER}*"):
        try:
            erase_from_reading(folder, erasures)
        except ProfilehouseError:
            for file in folder.iterdir():
                file.unlink()


def erase_from_reading(
    folder: Path, erasures: Erasures | None, *, is_dry_run: bool = False
) -> bool:
    """Says whether it held anybody who is forgotten."""
    from profilehouse.sources.git.reading_files import read_reading, write_reading
    from profilehouse.transforms.people.redaction import redacted

    reading = read_reading(folder)
    edited = redacted(reading, erasures) if erasures else None
    if edited and not is_dry_run:
        write_reading(folder, edited)
    return bool(edited)
