"""Compare the commits that declare an AI tool with a plain search of `git log`.

    python benchmarks/ai_traces.py REPO...

The search shares no rule with the product. It takes any author or trailer that mentions a common
tool, so it also lists what only looks like one. Read the differences that it prints.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

import profilehouse

MENTION = re.compile(
    r"^\W*(author:|[\w-]+-(by|with):|generated (by|with)).*"
    r"(anthropic|claude|copilot|cursor|codex|gemini[ @]|devin.ai|devin@cognition).*",
    re.IGNORECASE | re.MULTILINE,
)


def searched(repo: Path) -> dict[str, str]:
    """By commit, the first line that mentions a tool."""
    command = [
        "git",
        "-C",
        str(repo),
        "log",
        "-z",
        "--no-merges",
        "--format=%H%nAuthor: %an %ae%n%B",
    ]
    log = subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace")
    mentions = {entry.partition("\n")[0]: MENTION.search(entry) for entry in log.split("\0")}
    return {sha: found[0].strip() for sha, found in mentions.items() if found}


def declared(repo: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        warehouse = Path(folder, "profiles.duckdb")
        profilehouse.run(warehouse=warehouse, repos=[repo])
        with profilehouse.connect(warehouse) as connection:
            query = "select sha, ai_tool from commits where ai_tool is not null"
            return dict(connection.execute(query).fetchall())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", nargs="+", type=Path)
    for repo in parser.parse_args().repos:
        theirs, ours = searched(repo), declared(repo)
        both = len(theirs.keys() & ours.keys())
        print(f"{repo}: {len(ours):,} declared, {len(theirs):,} by the search, {both:,} by both")
        for sha in sorted(theirs.keys() ^ ours.keys()):
            side = f"only the search: {theirs[sha]}" if sha in theirs else f"only ours: {ours[sha]}"
            print(f"  {sha[:10]} {side}")


if __name__ == "__main__":
    main()
