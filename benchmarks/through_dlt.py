"""Our parser feeding dlt into DuckDB: FOLDER DATABASE.

dlt gets the settings that are quickest for records (JSON Lines, two workers, no compression), and
the parser gets both cores. It keeps no text, validates nothing and builds no star.
"""

import os
import sys
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from profilehouse.transforms.kept_text import content_hash
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.pages.parse import parse_page
from profilehouse.transforms.pages.record import Card, NotAProfileError, Page
from profilehouse.transforms.skills.vocabulary import load_vocabulary

FILES_IN_A_BATCH = 500

Record = dict[str, Any]


def _lists(owner: Page | Card) -> Record:
    listings = {"languages": owner.languages, "skills": owner.skills}
    return {kind: list(listing.items or ()) for kind, listing in listings.items() if listing}


def _record(text: str) -> Record:
    page = parse_page(text, load_vocabulary())
    months = [
        {"month": number, "commits": m.commits, "features": m.features, "narrative": m.narrative}
        for number, m in page.months.items()
    ]
    cards = [
        {"repo": card.repo, "first_month": card.first_month, "last_month": card.last_month}
        | {"active_months": card.active_months, **_lists(card)}
        for card in page.cards
    ]
    return {
        "hash": content_hash(text),
        "name": page.name,
        "summary": page.summary,
        "organization": page.organization,
        "members": page.members or [],
        "months": months,
        "repos": cards,
        **page.figures,
        **page.scores,
        **_lists(page),
    }


def _parse(files: list[Path]) -> list[Record]:
    records = []
    for file in files:
        try:
            records.append(_record(normalize(file.read_text("utf-8")).text))
        except NotAProfileError:
            continue
    return records


def _records(folder: Path) -> Iterator[list[Record]]:
    files = sorted(folder.iterdir())
    batches = [files[n : n + FILES_IN_A_BATCH] for n in range(0, len(files), FILES_IN_A_BATCH)]
    with get_context("spawn").Pool(2) as pool:
        yield from pool.imap(_parse, batches)


if __name__ == "__main__":
    os.environ.update(
        RUNTIME__DLTHUB_TELEMETRY="false",
        NORMALIZE__WORKERS="2",
        DATA_WRITER__DISABLE_COMPRESSION="true",
        EXTRACT__DATA_WRITER__FILE_MAX_ITEMS="5000",
    )
    import dlt

    folder, database = map(Path, sys.argv[1:])
    pipeline = dlt.pipeline(
        "benchmark",
        pipelines_dir=str(database.parent / "dlt"),
        destination=dlt.destinations.duckdb(str(database)),
        dataset_name="loaded",
    )
    pipeline.run(_records(folder), table_name="pages", loader_file_format="jsonl")
