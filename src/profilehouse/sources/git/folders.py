"""Replace a repository's folder of profile files, so that no reader sees two readings mixed."""

import json
import re
import shutil
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from profilehouse.sources.git.documents import FORMAT, Document
from profilehouse.sources.git.state import read_json

_PROFILE_NAME = re.compile(r"[0-9a-f]{16}\.json")


def publish(folder: Path, profiles: Sequence[Document], clock: Callable[[], datetime]) -> None:
    """Write the profiles, unless the folder already holds exactly these."""
    _finish_swap(folder)
    by_name = {f"{profile['address_keys'][0][:16]}.json": profile for profile in profiles}
    if not _holds(folder, by_name):
        draft = _hidden(folder, "new")
        _write(draft, by_name, clock().isoformat(timespec="microseconds"))
        if folder.exists():
            folder.rename(_hidden(folder, "old"))
        draft.rename(folder)
        _finish_swap(folder)
    for earlier in folder.parent.glob(f"*-{folder.name.rpartition('-')[2]}"):
        if earlier != folder and earlier.is_dir():  # The repository had another name.
            _remove_profiles(earlier)


def _holds(folder: Path, profiles: dict[str, Document]) -> bool:
    if {path.name for path in _profile_files(folder)} != profiles.keys():
        return False
    read_at = None
    for name, profile in profiles.items():
        saved = read_json(folder / name)
        read_at = read_at or (isinstance(saved, dict) and saved.get("read_at"))
        if saved != {**FORMAT, "read_at": read_at, **profile}:
            return False
    return True


def _write(draft: Path, profiles: dict[str, Document], read_at: str) -> None:
    draft.mkdir()
    for name, profile in profiles.items():
        text = json.dumps({**FORMAT, "read_at": read_at, **profile}, ensure_ascii=False)
        (draft / name).write_bytes(f"{text}\n".encode())


def _finish_swap(folder: Path) -> None:
    """Tidy up after a swap, or undo one that was interrupted. Others' files stay in the folder."""
    shutil.rmtree(_hidden(folder, "new"), ignore_errors=True)
    old = _hidden(folder, "old")
    if old.exists() and not folder.exists():
        old.rename(folder)
    elif old.exists():
        for other in set(old.iterdir()) - set(_profile_files(old)):
            other.rename(folder / other.name)
        _remove_profiles(old)


def _remove_profiles(folder: Path) -> None:
    for path in _profile_files(folder):
        path.unlink()
    if not any(folder.iterdir()):
        folder.rmdir()


def _profile_files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.json") if _PROFILE_NAME.fullmatch(path.name)]


def _hidden(folder: Path, stage: str) -> Path:
    return folder.with_name(f".{folder.name}.{stage}")
