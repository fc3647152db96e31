"""Compare file_ownership with git blame, on a seeded sample of a repository's files.

    python benchmarks/blame.py CLONE WAREHOUSE [--files 100]

The warehouse must hold that one repository, read at the clone's head. Blame's commits are given to
people by the warehouse, so that only the lines are judged, and not who is who.
"""

import argparse
import random
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from clones import git

import profilehouse

IGNORED = ".git-blame-ignore-revs"
LINE = re.compile(r"^([0-9a-f]{40,64}) \d+ \d+", re.MULTILINE)
AUTHORS = """
    select sha, contributor_id
    from _kept.reading_commit_people
    left join _kept.reading_captures using (repo_key, identity_key)
    left join bridge_contributor_capture using (capture_id)
    where credit = 'author'
"""


def ignore_options(clone: Path, known: set[str]) -> list[str]:
    listed = git(clone, "show", f"HEAD:{IGNORED}") if git(clone, "ls-tree", "HEAD", IGNORED) else ""
    return [f"--ignore-rev={word}" for word in listed.split() if word in known]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("warehouse", type=Path)
    parser.add_argument("--files", type=int, default=100)
    arguments = parser.parse_args()
    ours: dict[str, Counter[int]] = defaultdict(Counter)
    with profilehouse.connect(arguments.warehouse) as warehouse:
        authors = dict(warehouse.execute(AUTHORS).fetchall())
        paths = warehouse.execute("select path from dim_path where is_at_head").fetchall()
        owned = "select path, contributor_id, lines from file_ownership"
        for path, person, lines in warehouse.execute(owned).fetchall():
            ours[path][person] = lines
    options = ignore_options(arguments.clone, set(authors))
    counts: Counter[str] = Counter()
    for (path,) in random.Random(1).sample(sorted(paths), min(arguments.files, len(paths))):
        try:
            blame = git(arguments.clone, "blame", "--porcelain", *options, "HEAD", "--", path)
        except subprocess.CalledProcessError:  # A submodule, or a file that the clone lacks.
            continue
        if "\0" not in blame:
            theirs = Counter(authors[sha] for sha in LINE.findall(blame))
            lines = max(theirs.total(), ours[path].total())
            counts.update(files=1, lines=lines, same=(theirs & ours[path]).total())
    print(
        f"{counts['same'] / counts['lines']:.2%} of {counts['lines']:,} lines agree, "
        f"in {counts['files']} text files, with {len(options)} ignored revisions"
    )


if __name__ == "__main__":
    main()
