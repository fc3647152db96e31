"""The raw files that `forget --delete-files` has still to delete.

The warehouse forgets their paths with the person, so they are noted beside it until they are gone.
"""

import json
import os
from pathlib import Path

from profilehouse.warehouse.location import beside

Stamps = dict[str, str | None]


def read_pending(warehouse: Path) -> dict[int, Stamps]:
    """Each person's files by path, with the stamp that each had when it was read."""
    note = beside(warehouse, "forgetting")
    saved = json.loads(note.read_bytes()) if note.exists() else {}
    return {int(contributor_id): files for contributor_id, files in saved.items()}


def write_pending(warehouse: Path, pending: dict[int, Stamps]) -> None:
    note, draft = beside(warehouse, "forgetting"), beside(warehouse, "forgetting.new")
    if pending:
        draft.write_text(json.dumps(pending))
        os.replace(draft, note)
    else:
        note.unlink(missing_ok=True)
