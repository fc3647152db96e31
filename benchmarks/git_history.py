"""Time whole `run --git` runs beside `git log --numstat`, and beside other tools if installed.

    python benchmarks/git_history.py REPO [--times N] [--peers]

REPO's HEAD is read, through a copy that borrows its objects, so REPO is never changed.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from clones import git
from timing import PROFILEHOUSE, Timing, timed

NEW_COMMITS = 10
PYDRILLER = (
    "import sys, pydriller\n"
    "for commit in pydriller.Repository(sys.argv[1], only_no_merge=True).traverse_commits():\n"
    "    [(file.added_lines, file.deleted_lines) for file in commit.modified_files]"
)


def copy_at(clone: Path, commit: str, copy: Path) -> Path:
    copy.mkdir()
    git(copy, "init", "--bare", "--initial-branch=main")
    objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (copy / "objects/info/alternates").write_text(objects)
    git(copy, "update-ref", "refs/heads/main", commit)
    return copy


def run(warehouse: Path, *repos: Path) -> Timing:
    return timed(
        PROFILEHOUSE, "run", *(f"--git={repo}" for repo in repos), "--warehouse", warehouse
    )


def one_round(clone: Path, folder: Path) -> Iterator[tuple[str, Timing]]:
    line = git(clone, "rev-list", "--first-parent", f"-{NEW_COMMITS + 1}", "HEAD").split()
    copy, warehouse = copy_at(clone, line[-1], folder / "copy.git"), folder / "w.duckdb"
    yield "git log --numstat", timed("git", "-C", copy, "log", "--numstat")
    yield "First run", run(warehouse, copy)
    git(copy, "update-ref", "refs/heads/main", line[0])
    yield "Ten more commits", run(warehouse, copy)
    yield "No new commit", run(warehouse, copy)


def peers(clone: Path, folder: Path) -> Iterator[tuple[str, Timing]]:
    """Both want a clone with its files checked out."""
    checkout = folder / "checkout"
    git(folder, "clone", "--shared", str(clone), str(checkout))
    if find_spec("pydriller"):
        yield "PyDriller", timed(sys.executable, "-c", PYDRILLER, checkout)
    if find_spec("gitfame"):
        yield "git-fame", timed(sys.executable, "-m", "gitfame", "--silent-progress", checkout)


def show(timings: dict[str, list[Timing]]) -> None:
    middle = {
        work: sorted(each, key=lambda timing: timing.seconds)[len(each) // 2]
        for work, each in timings.items()
    }
    baseline = middle["git log --numstat"].seconds
    print("| Work | Seconds | Times git's | Peak memory |\n|---|---|---|---|")
    for work, timing in middle.items():
        seconds, peak = timing.seconds, timing.peak_mb
        print(f"| {work} | {seconds:.1f} | {seconds / baseline:.2f} | {peak:,.0f} MB |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo", type=Path)
    parser.add_argument("--times", type=int, default=3, help="The median of so many is shown.")
    parser.add_argument("--peers", action="store_true", help="Also time PyDriller and git-fame.")
    options = parser.parse_args()
    clone, timings = options.repo.resolve(), dict[str, list[Timing]]()
    for number in range(options.times):
        with tempfile.TemporaryDirectory() as folder:
            others = peers(clone, Path(folder)) if options.peers and number == 0 else ()
            for work, timing in (*one_round(clone, Path(folder)), *others):
                timings.setdefault(work, []).append(timing)
    show(timings)


if __name__ == "__main__":
    main()
