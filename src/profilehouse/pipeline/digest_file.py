"""The digest that a run keeps fresh."""

from datetime import UTC, datetime

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.request import Request
from profilehouse.times import now
from profilehouse.warehouse.connection import open_read_only
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.outputs import remember_output


def write_digest(request: Request, has_published: bool) -> bool:
    """Writes last month's digest, unless it is current. A new month outdates it too."""
    from profilehouse.markdown import as_markdown
    from profilehouse.queries.digest import digest
    from profilehouse.reporting.digest import digest_wording

    assert request.digest
    file = request.digest.expanduser().resolve()
    if file == request.warehouse:
        raise ProfilehouseError(f"{file} is the warehouse. Give --digest a file such as digest.md.")
    if not has_published and file.exists():
        written = file.stat().st_mtime
        is_of_this_month = f"{datetime.fromtimestamp(written, UTC):%Y%m}" == f"{now():%Y%m}"
        if is_of_this_month and written >= request.warehouse.stat().st_mtime:
            return False
    with open_read_only(request.warehouse) as connection:
        text = as_markdown(digest_wording(digest(connection)))
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(file, "new")
    draft.write_text(f"{text}\n", "utf-8")
    draft.replace(file)
    remember_output(request.warehouse, "digest", str(file))
    return True
