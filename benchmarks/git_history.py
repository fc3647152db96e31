"""Time `profilehouse git` against `git log --numstat`, and check it against `git shortlog`.

    python benchmarks/git_history.py REPO

REPO's HEAD must be its default branch. Exits 1 if the counts differ or a target is missed.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from profilehouse.sources.git.addresses import address_key, is_placeholder
from profilehouse.sources.git.text import decode

MOST_TIMES_GIT_LOG = 1.5
GIT_COMMAND = "from profilehouse.cli.git import git; git()"
PLAIN_GIT = {
    **os.environ,
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ALLOW_PROTOCOL": "",
}


def timed(label: str, command: list[str]) -> tuple[float, bytes]:
    before, started = os.times(), time.perf_counter()
    output = subprocess.run(command, env=PLAIN_GIT, stdout=subprocess.PIPE, check=True).stdout
    seconds, after = time.perf_counter() - started, os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    print(f"{label:20}{seconds:7.1f} s, {cpu:.1f} s of CPU")
    return seconds, output


def shortlog_counts(repo: str) -> Counter[str]:
    """Commits by address key. Placeholder addresses have no key of their own, and are pooled."""
    command = ["git", "-C", repo, "shortlog", "-sne", "--no-merges", "HEAD"]
    listing = decode(subprocess.check_output(command, env=PLAIN_GIT))
    counts: Counter[str] = Counter()
    for count, address in re.findall(r"^ *(\d+)\t.*<(.*)>$", listing, re.MULTILINE):
        counts["placeholder" if is_placeholder(address) else address_key(address)] += int(count)
    return counts


def profile_counts(out: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in out.glob("[!.]*/*.json"):
        profile = json.loads(path.read_bytes())
        is_pooled = any(note["code"] == "placeholder_address" for note in profile["notes"])
        keys = {commit["key"] for commit in profile["commits"] if commit["role"] == "author"}
        counts["placeholder" if is_pooled else profile["address_keys"][0]] += len(keys)
    return +counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repo")
    repo = parser.parse_args().repo
    baseline, _ = timed("git log --numstat", ["git", "-C", repo, "log", "--numstat"])
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-c", GIT_COMMAND, repo, "--out", out]
        first, _ = timed("first reading", command)
        _, second_report = timed("second reading", command)
        ours, theirs = profile_counts(Path(out)), shortlog_counts(repo)
    differing = sum(ours[key] != theirs[key] for key in ours | theirs)
    print(f"second reading says: {second_report.decode().strip()}")
    print(f"first reading / git log: {first / baseline:.2f} (at most {MOST_TIMES_GIT_LOG})")
    print(f"commits: {ours.total():,}; git shortlog: {theirs.total():,}")
    print(f"addresses whose counts differ: {differing} of {len(ours | theirs)}")
    was_cached = b"(0 newly read)" in second_report
    return int(differing > 0 or first > MOST_TIMES_GIT_LOG * baseline or not was_cached)


if __name__ == "__main__":
    sys.exit(main())
