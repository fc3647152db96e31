"""Time the report of a large invented collection, and its pages and search in Chromium.

    python benchmarks/report.py [--pages N]

The default gives a little over 10,000 people. It needs chromium on the PATH.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from profilehouse.demo.collection import write_collection

COMMAND = [sys.executable, "-m", "profilehouse"]
SEARCHES = ("ana", "python", "performance optimization", "rust birchwave", "nobody at all")
# Reading a height makes the browser lay the results out, so that is timed too.
KEYSTROKE = """text => {
    const input = document.querySelector("#search [name=q]");
    const started = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - started;
}"""
LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart"


def time_writing(label: str, site: Path, warehouse: Path) -> None:
    started = time.perf_counter()
    command = [*COMMAND, "report", str(site), "--warehouse", str(warehouse)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The report failed.")
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{label}: {seconds:.1f} s, {cpu:.1f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB at most")


def show_size(site: Path) -> None:
    sizes = [file.stat().st_size for file in site.rglob("*") if file.is_file()]
    people = len(list(site.glob("people/*")))
    index = (site / "assets/people-index.js").stat().st_size
    print(f"{people:,} people: {len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB")
    print(f"Search index: {index / 1e6:.1f} MB")


def time_opening(tab: Page, site: Path, name: str) -> None:
    times = []
    for _ in range(5):
        tab.goto("about:blank")
        tab.goto((site / name).as_uri())
        times.append(tab.evaluate(LOADED))
    print(f"Opening {name}: {statistics.median(times):.0f} ms")


def time_browsing(site: Path) -> None:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        largest = max(site.glob("[ro]*/*.html"), key=lambda file: file.stat().st_size)
        names = ("index.html", "people/1.html", "repos.html", str(largest.relative_to(site)))
        for name in (*names, "people.html"):
            time_opening(tab, site, name)
        typed = [text[:length] for text in SEARCHES for length in range(1, len(text) + 1)]
        times = [tab.evaluate(KEYSTROKE, text) for text in typed]
    median = statistics.median(times)
    print(f"{len(times)} keystrokes: median {median:.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=11_500)
    pages = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as folder:
        inbox, warehouse, site = (Path(folder, name) for name in ("pages", "people.duckdb", "site"))
        write_collection(inbox, pages)
        run = [*COMMAND, "run", str(inbox), "--warehouse", str(warehouse)]
        subprocess.run(run, check=True, capture_output=True)
        time_writing("Writing", site, warehouse)
        time_writing("Writing again", site, warehouse)
        show_size(site)
        time_browsing(site)


if __name__ == "__main__":
    main()
