"""Replace a repository's folder as a whole, so that no reader sees two readings mixed."""

import json
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import polars as pl

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.sources.git.documents import FORMAT, Document
from profilehouse.sources.git.reading_files import read_reading, write_reading
from profilehouse.sources.git.state import read_json
from profilehouse.transforms.git.derivation import Reading

_PROFILE_NAME = re.compile(r"[0-9a-f]{16}\.json")


def earlier_reading(folder: Path) -> Reading | None:
    """None if there is none, or if it is damaged: it can be made again."""
    _finish_swap(folder)
    for place in (folder, *_under_other_names(folder)):
        with suppress(ProfilehouseError):
            return read_reading(place / READING_FOLDER)
    return None


def holds(folder: Path, reading: Reading, profiles: Sequence[Document]) -> bool:
    """Whether the folder has exactly these profiles, and has them from this reading."""
    files = _files(profiles, reading["repository"]["read_at"][0])
    return {path.name for path in _profile_files(folder)} == files.keys() and all(
        read_json(folder / name) == document for name, document in files.items()
    )


def publish(
    folder: Path, reading: Reading, profiles: Sequence[Document], clock: Callable[[], datetime]
) -> None:
    """Write the profiles and the reading, with one time. Without commits, neither is written."""
    read_at = clock().replace(tzinfo=None)
    draft = _hidden(folder, "new")
    draft.mkdir()
    for name, document in _files(profiles, read_at).items():
        (draft / name).write_bytes(f"{json.dumps(document, ensure_ascii=False)}\n".encode())
    if profiles:
        stamped = reading["repository"].with_columns(read_at=pl.lit(read_at))
        write_reading(draft / READING_FOLDER, {**reading, "repository": stamped})
    if folder.exists():
        folder.rename(_hidden(folder, "old"))
    draft.rename(folder)
    _finish_swap(folder)
    for earlier in _under_other_names(folder):
        _remove_ours(earlier)


def _files(profiles: Sequence[Document], read_at: datetime) -> dict[str, Document]:
    heading = {**FORMAT, "read_at": f"{read_at.isoformat(timespec='microseconds')}+00:00"}
    return {f"{profile['address_keys'][0][:16]}.json": heading | profile for profile in profiles}


def _under_other_names(folder: Path) -> list[Path]:
    """A folder's name ends in its repository's key, which outlasts a renaming."""
    same_key = folder.parent.glob(f"*-{folder.name.rpartition('-')[2]}")
    return [other for other in same_key if other != folder and other.is_dir()]


def _finish_swap(folder: Path) -> None:
    """Tidy up after a swap, or undo one that was interrupted. Others' files stay in the folder."""
    shutil.rmtree(_hidden(folder, "new"), ignore_errors=True)
    old = _hidden(folder, "old")
    if old.exists() and not folder.exists():
        old.rename(folder)
    elif old.exists():
        for other in set(old.iterdir()) - {*_profile_files(old), old / READING_FOLDER}:
            other.rename(folder / other.name)
        _remove_ours(old)


def _remove_ours(folder: Path) -> None:
    shutil.rmtree(folder / READING_FOLDER, ignore_errors=True)
    for path in _profile_files(folder):
        path.unlink()
    if not any(folder.iterdir()):
        folder.rmdir()


def _profile_files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.json") if _PROFILE_NAME.fullmatch(path.name)]


def _hidden(folder: Path, stage: str) -> Path:
    return folder.with_name(f".{folder.name}.{stage}")
