"""Save the newest commits of some histories, for commit_kinds.py to learn from and measure on.

    python benchmarks/commit_samples.py SAMPLES_FOLDER owner/name=CLONE ...

A sample has the columns of a reading that the model looks at. Bots' commits are left out.
"""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path

import polars as pl

MOST_COMMITS = 4000
CHUNK = 100


def git(clone: str, *arguments: str, stdin: str = "") -> str:
    command = ["git", "-C", clone, "-c", "core.quotePath=false", *arguments]
    done = subprocess.run(command, input=stdin.encode(), capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def newest_commits(clone: str) -> pl.DataFrame:
    people = ("--perl-regexp", r"--author=^(?!.*(?i:\bbot\b|renovate|dependabot))")
    log = git(clone, "log", "-z", "--no-merges", f"-{MOST_COMMITS}", "--format=%H%B", *people)
    return pl.DataFrame({"sha": each[:40], "message": each[40:]} for each in log.split("\0")[:-1])


def changes_of(clone: str, shas: list[str]) -> Iterator[dict[str, object]]:
    command = ("diff-tree", "--stdin", "--root", "-r", "-M", "-z", "--raw", "--numstat")
    try:
        fields = iter(git(clone, *command, stdin="\n".join(shas) + "\n").split("\0")[:-1])
    except subprocess.CalledProcessError:  # A partial clone lacks a file of one of them.
        if len(shas) > 1:
            yield from changes_of(clone, shas[: len(shas) // 2])
            yield from changes_of(clone, shas[len(shas) // 2 :])
        return
    sha, blobs = "", {}
    for field in fields:
        if field.startswith(":"):
            _, _, old, new, status = field.split()
            old_path = next(fields) if status.startswith("R") else None
            blobs[next(fields)] = {
                "old_path": old_path,
                "old_blob": old[:16] if old.strip("0") else None,
                "new_blob": new[:16] if new.strip("0") else None,
            }
        elif "\t" in field:
            added, deleted, path = field.split("\t", 2)
            path = path or [next(fields), next(fields)][1]
            lines = {"lines_added": added, "lines_deleted": deleted}
            counts = {name: None if text == "-" else int(text) for name, text in lines.items()}
            yield {"sha": sha, "path": path, **blobs[path], **counts}
        else:
            sha = field


def save_sample(clone: str, folder: Path) -> None:
    commits = newest_commits(clone)
    chunks = (chunk["sha"].to_list() for chunk in commits.iter_slices(CHUNK))
    changes = [change for shas in chunks for change in changes_of(clone, shas)]
    folder.mkdir(parents=True, exist_ok=True)
    commits.write_parquet(folder / "commits.parquet")
    pl.DataFrame(changes, infer_schema_length=None).write_parquet(folder / "file_changes.parquet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("histories", nargs="+", metavar="owner/name=CLONE")
    arguments = parser.parse_args()
    for history in arguments.histories:
        name, _, clone = history.partition("=")
        save_sample(clone, arguments.folder / name)


if __name__ == "__main__":
    main()
