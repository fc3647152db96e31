"""How many of the skills that the profile site gives a person are among the skills that we list.

    python benchmarks/skill_cover.py LABELS.jsonl CLONE...

Each line of LABELS has a `commit` that names the person as its author, the `first_month` and
`last_month` that the site saw, and the site's `skills`. Only those months are read.
"""

import calendar
import json
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

import duckdb

import profilehouse
from profilehouse import write_readings
from profilehouse.transforms.skills.vocabulary import load_vocabulary

LISTED = """
    select canonical_skill from contributor_skills
    where contributor_id = (select credited_id from commits where sha = ?)
"""


def holds(clone: str, commit: str) -> bool:
    command = ["git", "-C", clone, "cat-file", "-e", commit]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def our_skills(clone: str, commit: str, first_month: str, last_month: str) -> set[str]:
    since, last = (date.fromisoformat(f"{month}-01") for month in (first_month, last_month))
    until = last.replace(day=calendar.monthrange(last.year, last.month)[1])
    with tempfile.TemporaryDirectory() as folder:
        readings, warehouse = Path(folder, "readings"), Path(folder, "cover.duckdb")
        write_readings([clone], readings, since=since, until=until)
        profilehouse.run(readings, warehouse)
        with duckdb.connect(warehouse, read_only=True) as connection:
            return {skill for (skill,) in connection.execute(LISTED, [commit]).fetchall()}


def main(labels: str, *clones: str) -> None:
    covered = total = 0
    for label in map(json.loads, Path(labels).read_text("utf-8").splitlines()):
        clone = next((clone for clone in clones if holds(clone, label["commit"])), None)
        if clone is None:
            print(f"{label['repo']}: left out, since no clone holds {label['commit']}")
            continue
        theirs = set(map(load_vocabulary().canonical, label["skills"]))
        ours = our_skills(clone, label["commit"], label["first_month"], label["last_month"])
        covered, total = covered + len(theirs & ours), total + len(theirs)
        print(f"{label['repo']}: {len(theirs & ours)} of {len(theirs)}")
        print(f"  missed: {', '.join(sorted(theirs - ours))}\n  ours: {', '.join(sorted(ours))}")
    print(f"Covered: {covered} of {total}")


if __name__ == "__main__":
    main(*sys.argv[1:])
