"""Writes the fixtures of the current formats. Run it once, when a format is released."""

import gzip
import json
import os
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "support"))

from pages import cut_before, page  # noqa: E402
from released import write_lantern, write_wick  # noqa: E402
from running import invoke, save  # noqa: E402

from profilehouse.schemas.git.reading import READING_VERSION  # noqa: E402
from profilehouse.warehouse.format import FORMAT_VERSION  # noqa: E402

ROSTER = """name,email,login,organization,team,start,end
,bo@birch.example,,alder.example,Shades,2025-01,2025-02
,,cymoor,Moor Works,Docs,,
Ana Quill,,,,Lamps,,
"Late, Gil",,,gale.example,Wind,,
"""


def write_inputs(inbox):
    later = page(months={"2025-04": 3, "2025-03": (4, 1), "2025-01": (2, 1)})
    save(inbox, odile=page(), odile_later=cut_before(later, "January"), notes="no profile")
    save(inbox, una=page("Una Weld"), una_renamed=page("U. Weld"), gone=page("Xanthe Quorrel"))
    row = {"text": page("Ivo Brand"), "url": "https://profiles.example/ivo", "date": "2025-04-01"}
    (inbox / "crawl.jsonl").write_text(json.dumps(row))
    (inbox / "ana.json").write_bytes((HERE / "git-profile-1.json").read_bytes())


def succeed(*arguments):
    done = invoke(*arguments)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def write_warehouse(folder):
    warehouse = folder / "profiles.duckdb"

    def run(*arguments):
        return succeed(*arguments, "--warehouse", warehouse)

    write_inputs(folder / "inbox")
    run("git", write_wick(folder), "--out", folder / "out")
    run("run", folder / "inbox", folder / "out", "--git", write_lantern(folder))
    run("merge", "Una Weld", "U. Weld")
    run("merge", "dee@dune.example", "fen@fir.example")
    run("organization", "Ivo Brand", "quill.example")
    run("organization", "Odile Varnhagen", "mistake.example")
    run("undo", 4)
    (folder / "roster.csv").write_text(ROSTER)
    run("roster", folder / "roster.csv")
    run("forget", "zelda@cedar.example", "--yes")
    with duckdb.connect(warehouse) as db:
        db.execute(
            "create table mine as select name, contributor_id from contributors where name < 'X'"
        )
        db.execute("create view my_commits as select repo, sha from commits")
        for column in ("path", "container"):
            moved = f"replace({column}, ?, '')"
            db.execute(f"update _kept.files set {column} = {moved}", [f"{folder}{os.sep}"])
    run("forget", "Xanthe Quorrel", "--yes")  # Last, since it drops old paths from the bytes.
    return warehouse


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        content = write_warehouse(Path(scratch).resolve()).read_bytes()
        with tarfile.open(HERE / f"reading-{READING_VERSION}.tar.gz", "w:gz") as archive:
            archive.add(Path(scratch, "out"), "out", filter=anonymous)
    (HERE / f"format-{FORMAT_VERSION}.duckdb.gz").write_bytes(gzip.compress(content, mtime=0))
