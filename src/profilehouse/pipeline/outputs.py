"""The export, the report and the digest that a run was asked to keep fresh."""

from dataclasses import replace
from pathlib import Path

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.digest_file import write_digest
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.stored_export import export_to_store
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.paths import is_address
from profilehouse.sources.files.stores import StoredFolder
from profilehouse.warehouse import exporting


def with_outputs(request: Request, runner: Runner, summary: RunSummary) -> RunSummary:
    """The warehouse is published by now, so an output that fails costs only itself."""
    errors, written = [*summary.output_errors], dict(summary.outputs)
    for name, place, step in (
        ("export", request.export, write_export),
        ("report", request.report, write_report),
        ("digest", request.digest, write_digest),
    ):
        if place and request.warehouse.exists():
            try:
                if runner(step, request, summary.run_id is not None):
                    written[name] = without_secrets(str(place))
            except (ProfilehouseError, OSError, duckdb.Error) as error:
                errors.append(f"The {name} was not written: {error}")
    return replace(summary, outputs=written, output_errors=tuple(errors))


def write_export(request: Request, has_published: bool) -> bool:
    """Exports the views and the star, unless the export is current."""
    assert request.export
    if not has_published and exporting.is_current(_manifest(request.export), request.warehouse):
        return False
    request.progress.begin("Exporting")
    export_to(request.export, request.warehouse)
    return True


def export_to(
    place: str, warehouse: Path, file_format: str = "parquet", guard_formulas: bool = True
) -> list[str]:
    place = place.removeprefix("file://")
    write = export_to_store if is_address(place) else exporting.export_warehouse
    return write(warehouse, place, file_format, guard_formulas=guard_formulas)


def write_report(request: Request, has_published: bool) -> bool:
    """Writes the report, unless it is current."""
    from profilehouse.queries.narrowing import Narrowing
    from profilehouse.reporting import folder, site

    assert request.report
    if not has_published and _is_newer(request.report / folder.MANIFEST, request.warehouse):
        return False
    request.progress.begin("Writing the report")
    site.write_report(request.warehouse, request.report.expanduser().resolve(), Narrowing())
    return True


def _manifest(place: str) -> bytes:
    """An export's, which is written last. Empty if there is none."""
    if is_address(place):
        store = StoredFolder(place)
        return store.read(exporting.MANIFEST) if store.has(exporting.MANIFEST) else b""
    file = Path(place, exporting.MANIFEST).expanduser()
    return file.read_bytes() if file.exists() else b""


def _is_newer(manifest: Path, warehouse: Path) -> bool:
    file = manifest.expanduser()
    return file.exists() and file.stat().st_mtime_ns >= warehouse.stat().st_mtime_ns
