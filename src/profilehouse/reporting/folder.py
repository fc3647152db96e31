"""Puts a site into a folder that may also hold other people's files.

A file is ours while it has the bytes that the manifest recorded. No other is replaced or removed.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from profilehouse.errors import ProfilehouseError

MANIFEST = "_report.json"

_WRITER = "profilehouse report"
_OUR_NAMES = re.compile(
    r"((people|repos|organizations|teams|commits|assets)/)?[\w-][\w.-]*\.(html|css|js|txt)"
)

# Each file's digests. It has two while it is being replaced, so that a crash disowns neither.
Digests = dict[str, list[str]]


@dataclass(frozen=True)
class Written:
    files: list[str]
    removed: list[str]
    edited: list[str]  # Stale, but changed by somebody since, and so left alone.


def write_site(folder: Path, files: Iterable[tuple[str, bytes]]) -> Written:
    """Nothing of an earlier site is replaced until all of the new one is drafted."""
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / ".profilehouse-draft"
    with FileLock(folder / ".profilehouse.lock"):
        earlier = _read_manifest(folder)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        try:
            digests, drafted = _write_draft(draft, folder, files, earlier)
            return _publish(draft, folder, digests, drafted, earlier)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _write_draft(
    draft: Path, folder: Path, files: Iterable[tuple[str, bytes]], earlier: Digests
) -> tuple[Digests, list[str]]:
    """Only the files that change are drafted. Paths are text here, as there are thousands."""
    digests: Digests = {}
    drafted, is_there = [], {}
    for name, content in files:
        digests[name] = [_digest(content)]
        parent = name.rpartition("/")[0]
        if parent not in is_there:
            is_there[parent] = os.path.lexists(folder / parent)
            (draft / parent).mkdir(exist_ok=True)
        present = _digest_of_file(folder, name) if is_there[parent] else None
        if present in digests[name]:
            continue
        if present is not None and present not in earlier.get(name, []):
            raise _in_the_way(folder / name, was_ours=name in earlier)
        with open(f"{draft}/{name}", "wb") as file:
            file.write(content)
        drafted.append(name)
    return digests, drafted


def _publish(
    draft: Path, folder: Path, digests: Digests, drafted: list[str], earlier: Digests
) -> Written:
    either = {name: earlier.get(name, []) + digests.get(name, []) for name in earlier | digests}
    _write_manifest(draft, folder, either)
    # A new subfolder moves as a whole.
    new = {
        top for top in {name.partition("/")[0] for name in drafted} if not (folder / top).exists()
    }
    for name in (*sorted(new), *(name for name in drafted if name.partition("/")[0] not in new)):
        os.replace(f"{draft}/{name}", f"{folder}/{name}")
    stale = {name: earlier[name] for name in sorted(earlier.keys() - digests.keys())}
    removed, edited = _remove_stale(folder, stale)
    _write_manifest(draft, folder, digests | {name: stale[name] for name in edited})
    return Written(list(digests), removed, edited)


def _remove_stale(folder: Path, stale: Digests) -> tuple[list[str], list[str]]:
    present = {name: _digest_of_file(folder, name) for name in stale}
    removed = [name for name in stale if present[name] in stale[name]]
    for name in removed:
        (folder / name).unlink()
    for emptied in {(folder / name).parent for name in removed} - {folder}:
        with suppress(OSError):
            emptied.rmdir()
    return removed, [name for name in stale if present[name] not in (None, *stale[name])]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _digest_of_file(folder: Path, name: str) -> str | None:
    """None where nothing stands. A link, or a file behind one, matches no digest."""
    parent = os.path.dirname(file := f"{folder}/{name}")
    if os.path.islink(file) or ("/" in name and os.path.islink(parent)):
        return "link"
    if os.path.isfile(file):
        with open(file, "rb") as opened:
            return _digest(opened.read())
    return "no file" if os.path.exists(file) or os.path.isfile(parent) else None


def _read_manifest(folder: Path) -> Digests:
    if not os.path.lexists(folder / MANIFEST):
        return {}
    with suppress(ValueError, KeyError, TypeError, AttributeError, IsADirectoryError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["written_by"] == _WRITER:
            files = manifest["files"].items()
            return {name: list(digests) for name, digests in files if _OUR_NAMES.fullmatch(name)}
    raise _in_the_way(folder / MANIFEST, was_ours=False)


def _write_manifest(draft: Path, folder: Path, digests: Digests) -> None:
    (draft / MANIFEST).write_text(json.dumps({"written_by": _WRITER, "files": digests}) + "\n")
    os.replace(draft / MANIFEST, folder / MANIFEST)


def _in_the_way(file: Path, *, was_ours: bool) -> ProfilehouseError:
    if file.parent.is_symlink() or file.parent.is_file():
        file, was_ours = file.parent, False
    cause = "was changed since the report wrote it" if was_ours else "is not the report's own"
    return ProfilehouseError(
        f"{file} {cause}, and is in the way. Nothing was changed. Move it, or name another folder."
    )
