"""Shows that a run costs what changed, on generated repositories.

    python benchmarks/many_repositories.py [--repos 100] [--beside 50000] [--times 3]
    python benchmarks/many_repositories.py --large [--repos 300] [--commits 1000000]

Each time is the CPU time of a whole `run`, with its workers and git.
"""

import argparse
import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from pathlib import Path

from clones import git
from timing import PROFILEHOUSE, Timing, timed

SMALL = 40  # Commits.
BESIDE_REPOS = 5
START, TEN_YEARS = 1_420_070_400, 315_000_000
SYLLABLES = "ba do fen gal hi jor ka lum mi nor pe qua ri sol ta ul vin wes xa yo".split()
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
SUBJECTS = ("feat: add {} to {}", "fix: keep {} out of {}", "Tune {} for {}", "Move {} into {}")


def person(number: int) -> str:
    first, last, company = random.Random(number).sample(WORDS, 3)
    return f"{first.title()} {last.title()} <{first}.{last}@{company[:4]}works.example>"


def history(number: int, commits: int) -> Iterator[str]:
    """Commits for `git fast-import`. Neighbouring numbers share half of their people."""
    chance, team = random.Random(number), 4 + commits // 100
    people = [person(number * team // 2 + member) for member in range(team)]
    shares = [1 / (1 + member) for member in range(team)]
    paths = [
        f"part{number}/{'/'.join(chance.choices(WORDS[:8], k=2))}/{word}.py"
        for word in chance.choices(WORDS, k=5 + commits // 10)
    ]
    files: dict[str, list[str]] = {}
    for place in range(commits):
        author, reviewer = chance.choices(people, shares, k=2)
        signature = f"{author} {START + number + TEN_YEARS * place // commits} +0000"
        message = chance.choice(SUBJECTS).format(*chance.sample(WORDS[:200], 2))
        message += f"\n\nReviewed-by: {reviewer}" * (place % 3 == 0)
        text = f"commit refs/heads/main\nauthor {signature}\ncommitter {signature}\n"
        text += f"data {len(message)}\n{message}\n"
        for path in chance.sample(paths, chance.randint(1, 3)):
            lines = files.setdefault(path, ["import pandas\n"])
            start = chance.randint(1, len(lines))
            added = [f"{word} = {place}\n" for word in chance.sample(WORDS, chance.randint(1, 8))]
            lines[start : start + chance.randint(0, 3)] = added
            code = "".join(lines)
            text += f"M 644 inline {path}\ndata {len(code)}\n{code}\n"
        yield text


def repository(path: Path, commits: Iterable[str]) -> Path:
    """Its last commit is held back, for `grow`."""
    path.mkdir(parents=True)
    git(path, "init", "--bare", "--initial-branch=main")
    git(path, "remote", "add", "origin", f"https://forge.example/acme/{path.name}")
    stream = "".join(commits).encode()
    subprocess.run(["git", "-C", path, "fast-import", "--quiet"], input=stream, check=True)
    git(path, "update-ref", "refs/held/next", "main")
    git(path, "update-ref", "refs/heads/main", "main~")
    return path


def grow(path: Path) -> None:
    git(path, "update-ref", "refs/heads/main", "refs/held/next")


def run(warehouse: Path, repos: Iterable[Path], *options: str) -> Timing:
    named = (f"--git={repo}" for repo in repos)
    return timed(PROFILEHOUSE, "run", *named, "--warehouse", warehouse, *options)


def one_round(folder: Path, repos: int, beside: int) -> Iterator[tuple[str, Timing, Timing]]:
    small = [repository(folder / f"small-{n}", history(n, SMALL + 1)) for n in range(repos)]
    same = chain(*(islice(history(n, SMALL + 1), SMALL) for n in range(repos)), history(repos, 1))
    whole = [repository(folder / "whole", same)]
    for work in ("First run on", "Nothing new in"):
        yield (
            f"{work} {repos} repositories of {SMALL} commits, over the same commits in one",
            run(folder / "many.duckdb", small),
            run(folder / "one.duckdb", whole),
        )
    size = beside // BESIDE_REPOS + 1
    others = [repository(folder / f"other-{n}", history(n, size)) for n in range(BESIDE_REPOS)]
    own = [repository(folder / "own", history(BESIDE_REPOS, SMALL + 1))]
    sides = ((folder / "beside.duckdb", own + others), (folder / "alone.duckdb", own))
    for side in sides:
        run(*side)
    grow(own[0])
    work = f"One commit in a small repository, beside {beside:,} commits, over the same alone"
    yield work, run(*sides[0]), run(*sides[1])


def show_ratios(folder: Path, repos: int, beside: int, times: int) -> None:
    rounds: dict[str, list[tuple[float, float]]] = {}
    for _ in range(times):
        for work, one, other in one_round(folder / "round", repos, beside):
            rounds.setdefault(work, []).append((one.cpu_seconds, other.cpu_seconds))
        shutil.rmtree(folder / "round")
    print("| Work | CPU seconds | Ratio |\n|---|---|---|")
    for work, pairs in rounds.items():
        one, other = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
        print(f"| {work} | {one:.1f} and {other:.1f} | {one / other:.1f} × |")


def show_large(folder: Path, repos: int, commits: int, memory: str) -> None:
    """A few repositories are large and most are small, as in an organization."""
    shares = [1 / (10 + number) for number in range(repos)]
    sizes = [round(commits * share / sum(shares)) for share in shares]
    paths = [repository(folder / f"r{n}", history(n, size + 1)) for n, size in enumerate(sizes)]
    print(f"{repos} repositories of {sizes[-1]:,} to {sizes[0]:,} commits, {sum(sizes):,} in all")
    print(f"| Work | Seconds | CPU seconds | Peak memory, of {memory} |\n|---|---|---|---|")
    for work in ("First run", "Nothing new", "One more commit"):
        if work == "One more commit":
            grow(paths[repos // 2])
        took = run(folder / "large.duckdb", paths, "--memory", memory)
        cells = (work, f"{took.seconds:.1f}", f"{took.cpu_seconds:.1f}", f"{took.peak_mb:,.0f} MB")
        print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="Measure one large organization.")
    parser.add_argument("--repos", type=int, help="The default is 100, or 300 with --large.")
    parser.add_argument("--beside", type=int, default=50_000, help="The commits of the others.")
    parser.add_argument("--commits", type=int, default=1_000_000, help="In all, with --large.")
    parser.add_argument("--memory", default="2.5GB", help="For `run`, with --large.")
    parser.add_argument("--times", type=int, default=3, help="The median of so many is shown.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.large:
            show_large(Path(folder), options.repos or 300, options.commits, options.memory)
        else:
            show_ratios(Path(folder), options.repos or 100, options.beside, options.times)


if __name__ == "__main__":
    main()
