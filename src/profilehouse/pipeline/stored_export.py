"""Exports to an fsspec address."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.stores import StoredFolder
from profilehouse.warehouse.exporting import MANIFEST, files_in_manifest, write_export
from profilehouse.warehouse.outputs import remember_output

_DRAFT = ".export/"


def export_to_store(
    warehouse: Path, address: str, file_format: str, *, guard_formulas: bool
) -> list[str]:
    """Gives the files' addresses. Nothing of an earlier export is replaced until all are sent."""
    place = StoredFolder(address)
    earlier = files_in_manifest(place.read(MANIFEST)) if place.has(MANIFEST) else []
    with TemporaryDirectory(prefix="profilehouse-") as folder:
        names = write_export(warehouse, Path(folder), file_format, guard_formulas)
        try:
            place.upload(Path(folder), [*names, MANIFEST], under=_DRAFT)
            remember_output(warehouse, "export", address)
            place.copy_up(names, under=_DRAFT)
            place.remove([name for name in set(earlier) - set(names) if place.has(name)])
            place.copy_up([MANIFEST], under=_DRAFT)
        finally:
            with suppress(ProfilehouseError):  # The next export clears it.
                StoredFolder(f"{address.rstrip('/')}/{_DRAFT}").remove_whole()
    return [f"{without_secrets(address).rstrip('/')}/{name}" for name in names]
