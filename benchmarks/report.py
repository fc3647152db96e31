"""Measure the report of a large invented collection: writing it, and opening it in Chromium.

    python benchmarks/report.py [--people N] [--repos N] [--pages N] [--keep FOLDER]

The default is 10,000 people in 100 git repositories. With --repos 0 --pages 11500 they come from
pages. Times are CPU times, so a busy machine changes them little. It needs chromium on the PATH.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from profilehouse.demo.collection import write_collection

COMMAND = [sys.executable, "-m", "profilehouse"]
COMMITS = 400  # In each repository, over ten years.
START, TEN_YEARS = 1_420_070_400, 315_000_000
SYLLABLES = "ba do fen gal hi jor ka lum mi nor pe qua ri sol ta ul vin wes xa yo zed ar".split()
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
SEARCHES = ("bado", "python", "pandas, testing", "nobody at all")
# Reading a height makes the browser lay the results out, so that is timed too.
KEYSTROKE = """text => {
    const input = document.querySelector("#search [name=q]");
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return document.body.offsetHeight;
}"""


def history(number: int, people: list[str]) -> Iterator[str]:
    """Everybody commits once, and a few regulars make the rest."""
    chance = random.Random(number)
    regulars = people[: chance.randint(1, 8)]
    authors = people + chance.choices(regulars, k=max(COMMITS - len(people), 0))
    chance.shuffle(authors)
    for place, author in enumerate(authors):
        signature = f"{author} {START + TEN_YEARS * place // len(authors)} +0000"
        message = f"{chance.choice(('feat', 'fix'))}: tune the {chance.choice(WORDS)} cache"
        message += "\n\nCo-authored-by: Claude <noreply@anthropic.com>" * (place % 7 == 0)
        path = "/".join(["src", *chance.choices(WORDS[:6], k=3)]) + ".py"
        code = "import pandas\n" + "".join(f"x{n} = {chance.randrange(3)}\n" for n in range(30))
        yield f"commit refs/heads/main\nauthor {signature}\ncommitter {signature}\n"
        yield f"data {len(message)}\n{message}\nM 644 inline {path}\ndata {len(code)}\n{code}\n"


def write_repositories(folder: Path, people: int, repos: int) -> Iterator[Path]:
    chance = random.Random(0)
    names = zip(chance.sample(WORDS, people), chance.sample(WORDS, people), strict=True)
    signatures = [
        f"{first.title()} {last.title()} <{first}.{last}@{chance.choice(WORDS[:300])}works.com>"
        for first, last in names
    ]
    for number in range(repos):
        path = folder / f"project-{number}.git"
        subprocess.run(["git", "init", "-q", "--bare", "-b", "main", path], check=True)
        stream = "".join(history(number, signatures[number::repos])).encode()
        subprocess.run(["git", "-C", path, "fast-import", "--quiet"], input=stream, check=True)
        yield path


def build(warehouse: Path, options: argparse.Namespace) -> None:
    repos = write_repositories(warehouse.parent, options.people, options.repos)
    sources = [f"--git={path}" for path in repos]
    if options.pages:
        write_collection(warehouse.parent / "pages", options.pages)
        sources.append(str(warehouse.parent / "pages"))
    subprocess.run([*COMMAND, "run", *sources, "--warehouse", warehouse], check=True)


def measure_writing(site: Path, warehouse: Path) -> None:
    command = [*COMMAND, "report", str(site), "--warehouse", str(warehouse)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("The report failed.")
    cpu = usage.ru_utime + usage.ru_stime
    print(f"Writing: {cpu:.1f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB of memory at most")
    sizes = [file.stat().st_size for file in site.rglob("*") if file.is_file()]
    people, repos = (len(list(site.glob(f"{kind}/*"))) for kind in ("people", "repos"))
    index = (site / "assets/people-index.js").stat().st_size
    print(f"{people:,} people, {repos:,} repositories: {len(sizes):,} files")
    print(f"Size: {sum(sizes) / 1e6:.0f} MB, of which the search index is {index / 1e6:.1f} MB")


class Meter:
    """The CPU time of a tab's main thread since it opened its page."""

    def __init__(self, tab: Page) -> None:
        self._session = tab.context.new_cdp_session(tab)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def milliseconds(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(one["value"] for one in metrics if one["name"] == "TaskDuration")


def measure_browsing(site: Path) -> None:
    kinds = ("people", "repos", "organizations")
    largest = [max(site.glob(f"{kind}/*"), key=lambda file: file.stat().st_size) for kind in kinds]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        meter = Meter(tab)
        # The first page with a chart also compiles the chart library, so it is opened twice.
        for file in (
            *[site / "index.html"] * 2,
            site / "repos.html",
            *largest,
            site / "people.html",
        ):
            tab.goto(file.as_uri(), timeout=0)
            size, name = file.stat().st_size / 1000, file.relative_to(site)
            print(f"Opening {name}, {size:,.0f} kB: {meter.milliseconds():.0f} ms of CPU")
        times = []
        for text in (words[: last + 1] for words in SEARCHES for last in range(len(words))):
            before = meter.milliseconds()
            tab.evaluate(KEYSTROKE, text)
            times.append(meter.milliseconds() - before)
    median = statistics.median(times)
    print(f"{len(times)} keystrokes: median {median:.0f} ms, slowest {max(times):.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=10_000, help=f"At most {len(WORDS):,}.")
    parser.add_argument("--repos", type=int, default=100)
    parser.add_argument("--pages", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="Build the warehouse here, or use the one there.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        warehouse, site = (options.keep or Path(folder)) / "people.duckdb", Path(folder, "site")
        if not warehouse.exists():
            warehouse.parent.mkdir(parents=True, exist_ok=True)
            build(warehouse, options)
        measure_writing(site, warehouse)
        measure_browsing(site)


if __name__ == "__main__":
    main()
