"""A repository's folder in the output of `profilehouse git`. Users' own files in it stay."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.sources.git.reading_files import read_reading, write_reading
from profilehouse.transforms.git.derivation import Reading

_PROFILE_NAME = re.compile(r"[0-9a-f]{16}\.json")


def earlier_reading(folder: Path) -> Reading | None:
    """None if there is none, or if it is damaged: it can be made again."""
    set_aside = folder / f".{READING_FOLDER}.old"
    if set_aside.exists() and not (folder / READING_FOLDER).exists():  # A swap was interrupted.
        set_aside.rename(folder / READING_FOLDER)
    for place in (folder, *_under_other_names(folder)):
        with suppress(ProfilehouseError):
            return read_reading(place / READING_FOLDER)
    return None


def publish(folder: Path, reading: Reading) -> None:
    """A reading without commits is not written, and takes the earlier one away."""
    if reading["commits"]["is_merge"].all():
        _remove_ours(folder)
    else:
        write_reading(folder / READING_FOLDER, reading)
        _remove_profiles(folder)
    for earlier in _under_other_names(folder):
        _remove_ours(earlier)


def _under_other_names(folder: Path) -> list[Path]:
    """A folder's name ends in its repository's key, which outlasts a renaming."""
    same_key = folder.parent.glob(f"*-{folder.name.rpartition('-')[2]}")
    return [other for other in same_key if other != folder and other.is_dir()]


def _remove_ours(folder: Path) -> None:
    shutil.rmtree(folder / READING_FOLDER, ignore_errors=True)
    _remove_profiles(folder)
    with suppress(OSError):  # It holds other files, or was never made.
        folder.rmdir()


def _remove_profiles(folder: Path) -> None:
    """Earlier releases wrote a file for each person, which would now fall out of date."""
    for path in folder.glob("*.json"):
        if _PROFILE_NAME.fullmatch(path.name):
            path.unlink()
