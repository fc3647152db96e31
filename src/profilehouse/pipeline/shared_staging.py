"""Moves a run's batches to the staging place that the user named, and their frames back."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Request
from profilehouse.pipeline.staging import OPEN_MARKER, Batch, SharedStaging
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.paths import is_address
from profilehouse.sources.files.stores import StoredFolder
from profilehouse.warehouse.location import beside

_OUR_PLACE = re.compile(r".*/profilehouse-[0-9a-f]{16}")


@contextmanager
def staged_for_workers(request: Request, batches: list[Batch]) -> Iterator[list[Batch]]:
    """Without --staging, the workers use the writer's own folder."""
    if not request.staging:
        yield batches
        return
    own = batches[0].staging.folder
    spec = [file.relative_to(own).as_posix() for file in own.rglob("*") if file.is_file()]
    place = StoredFolder(f"{_absolute(request.staging)}/profilehouse-{secrets.token_hex(8)}")
    earlier = _places(request.warehouse)
    _note(request.warehouse, [*earlier, without_secrets(place.address)])
    try:
        place.write(OPEN_MARKER, b"")
    except ProfilehouseError:
        _note(request.warehouse, earlier)
        raise
    try:
        place.upload(own, spec)
        yield [Batch(SharedStaging(place.address), batch.number) for batch in batches]
        frames = (name for name in place.names() if name.endswith(".parquet") and "/" not in name)
        place.download(frames, own)
    finally:
        clear_staging(request)


def clear_staging(request: Request) -> None:
    """Removes what this run staged, and what a killed one did. Call it with the write lock held."""
    left = []
    given = _absolute(request.staging) if request.staging else None
    for address in _places(request.warehouse):
        folder, _, name = address.rpartition("/")
        is_given = given and without_secrets(given) == folder  # The note holds no password.
        try:
            place = StoredFolder(f"{given}/{name}" if is_given else address)
            place.remove([OPEN_MARKER])
            place.remove_whole()
        except ProfilehouseError as error:
            request.progress.tell(f"Staged pages are left for the next run to remove. {error}")
            left.append(address)
    _note(request.warehouse, left)


def _absolute(staging: str) -> str:
    return (
        staging.rstrip("/") if is_address(staging) else os.path.abspath(Path(staging).expanduser())
    )


def _places(warehouse: Path) -> list[str]:
    note = beside(warehouse, "staged")
    lines = os.fsdecode(note.read_bytes()).splitlines() if note.exists() else []
    return list(filter(_OUR_PLACE.fullmatch, lines))


def _note(warehouse: Path, places: list[str]) -> None:
    note = beside(warehouse, "staged")
    if places:
        note.write_bytes(os.fsencode("\n".join(places)))
    else:
        note.unlink(missing_ok=True)
