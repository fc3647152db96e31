"""Load real histories, and compare their commits and file changes with `git log --numstat`.

    python benchmarks/git_agreement.py REPO...

Exits 1 if anything differs. Use bare clones, whose .gitattributes cannot hide lines from git.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
from clones import git, load_at

Change = tuple[str, str | None, str, int | None, int | None]

NUMSTAT = ("--numstat", "-z", "--format=%H", "--find-renames", "-l5000", "--diff-algorithm=myers")
COMMITS_AT_ONCE = 1000


def gits_changes(clone: Path, shas: list[str]) -> Iterator[Change]:
    for start in range(0, len(shas), COMMITS_AT_ONCE):
        output = git(clone, "log", "--no-walk", *NUMSTAT, *shas[start : start + COMMITS_AT_ONCE])
        fields, sha = iter(output.split("\0")[:-1]), ""
        for field in fields:
            if "\t" not in field:
                sha = field.strip()
                continue
            added, deleted, path = field.lstrip("\n").split("\t", 2)
            old_path, path = (None, path) if path else (next(fields), next(fields))
            counts = (None, None) if added == "-" else (int(added), int(deleted))
            yield sha, old_path, path, *counts


def agrees(clone: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Path(folder, "history.duckdb")
        load_at(clone, "HEAD", warehouse)
        with duckdb.connect(warehouse, read_only=True) as connection:
            known = dict(
                connection.sql("select sha, lines_added is not null from commits").fetchall()
            )
            query = "select sha, old_path, path, lines_added, lines_deleted from file_changes"
            ours = {row for row in connection.sql(query).fetchall() if known[row[0]]}
    shas = git(clone, "rev-list", "--no-merges", "HEAD").split()
    theirs = set(gits_changes(clone, [sha for sha in shas if known.get(sha)]))
    differing = {change[:3] for change in ours ^ theirs}
    print(
        f"{clone}: {len(known):,} commits (git: {len(shas):,}), "
        f"{len(ours):,} file changes (git: {len(theirs):,}), of which {len(differing):,} differ"
    )
    return known.keys() == set(shas) and not differing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", nargs="+", type=Path)
    verdicts = [agrees(clone) for clone in parser.parse_args().repos]
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
