"""Writes the fixture of the current format. Run it once, when a format is released."""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

import duckdb

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "support"))

from pages import cut_before, page  # noqa: E402
from running import invoke, save  # noqa: E402

from profilehouse.warehouse.format import FORMAT_VERSION  # noqa: E402


def write_inputs(inbox):
    later = page(months={"2025-04": 3, "2025-03": (4, 1), "2025-01": (2, 1)})
    save(inbox, odile=page(), odile_later=cut_before(later, "January"), notes="no profile")
    save(inbox, una=page("Una Weld"), una_renamed=page("U. Weld"), gone=page("Xanthe Quorrel"))
    row = {"text": page("Ivo Brand"), "url": "https://profiles.example/ivo", "date": "2025-04-01"}
    (inbox / "crawl.jsonl").write_text(json.dumps(row))
    (inbox / "ana.json").write_bytes((HERE / "git-profile-1.json").read_bytes())


def write_warehouse(folder):
    warehouse = folder / "profiles.duckdb"

    def run(*arguments):
        done = invoke(*arguments, "--warehouse", warehouse)
        assert done.exit_code == 0, done.stderr
        return done.stdout

    write_inputs(folder / "inbox")
    run("run", folder / "inbox")
    ids = json.loads(
        run("sql", "select name, contributor_id from contributors", "--format", "json")
    )
    ids = {row["name"]: row["contributor_id"] for row in ids}
    run("merge", ids["Una Weld"], ids["U. Weld"])
    run("organization", ids["Ivo Brand"], "quill.example")
    with duckdb.connect(warehouse) as db:
        db.execute("create table mine as select name, contributor_id from contributors limit 0")
        db.execute(
            "insert into mine select name, contributor_id from contributors where name < 'X'"
        )
        for column in ("path", "container"):
            moved = f"replace({column}, ?, '')"
            db.execute(f"update _kept.files set {column} = {moved}", [f"{folder}{os.sep}"])
    run("forget", ids["Xanthe Quorrel"], "--yes")
    return warehouse


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        content = write_warehouse(Path(scratch).resolve()).read_bytes()
    (HERE / f"format-{FORMAT_VERSION}.duckdb.gz").write_bytes(gzip.compress(content, mtime=0))
