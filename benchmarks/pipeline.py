"""The figures of docs/performance.md, as ratios of whole processes timed in one run."""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import duckdb
from timing import PROFILEHOUSE, Timing, timed, typical

import profilehouse
from profilehouse.demo.collection import write_collection, write_week

HERE = Path(__file__).parent
WEEKS = 52
_TOTALS = "select count(*), sum(commits), sum(active_months) from captures"
# Each column is read and hashed, so that DuckDB can skip none of a view's work.
_READ_WHOLE = "select count(*), sum(hash(v)) from {} as v"


def write_once(folder: Path, write: Callable[[Path], None]) -> Path:
    if not folder.exists():
        unfinished = folder.with_suffix(".part")
        shutil.rmtree(unfinished, ignore_errors=True)
        write(unfinished)
        unfinished.rename(folder)
    return folder


def ask(warehouse: Path, query: str) -> tuple[Any, ...]:
    with profilehouse.connect(warehouse) as connection:
        return connection.execute(query).fetchall()[0]


def agree(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"The results differ in {what}: {found} and {expected}")


def report(work: str, timing: Timing, base: Timing, of: str) -> None:
    ratio = timing.seconds / base.seconds
    memory = f"{timing.peak_mb:,.0f} MB" if timing.seconds > 0.5 else ""
    print(
        f"| {work} | {timing.seconds:.2f} s | {ratio:.2f} × {of} ({base.seconds:.2f} s) "
        f"| {memory} |",
        flush=True,
    )
    if timing.stages:
        stages = ", ".join(f"{name} {seconds:.1f} s" for name, seconds in timing.stages.items())
        print(f"  {work}: {stages}", file=sys.stderr)


class Benchmark:
    def __init__(self, kept: Path, scratch: Path, pages: int) -> None:
        self._kept, self._scratch, self._pages = kept, scratch, pages
        self._warehouse = scratch / "first.duckdb"

    def _collection(self, pages: int, seed: int = 0, name: str | None = None) -> Path:
        folder = self._kept / f"pages-{pages}-{seed}{'-one-name' if name else ''}"
        return write_once(folder, partial(write_collection, pages=pages, seed=seed, name=name))

    def _load(self, warehouse: Path, *sources: Path, onto: Path | None = None) -> Timing:
        warehouse.unlink(missing_ok=True)
        if onto:
            shutil.copyfile(onto, warehouse)
        return timed(PROFILEHOUSE, "run", *sources, "--warehouse", warehouse)

    @cached_property
    def _inbox(self) -> Path:
        return self._collection(self._pages)

    def _floor(self) -> Timing:
        """Timed anew beside each piece of work, since a machine's speed drifts."""
        return typical(lambda: timed(sys.executable, HERE / "floor.py", self._inbox), 5)

    @cached_property
    def _first(self) -> Timing:
        return typical(lambda: self._load(self._warehouse, self._inbox))

    def first(self) -> None:
        floor = self._floor()
        size = sum(file.stat().st_size for file in self._inbox.iterdir())
        work = f"First load of {self._pages:,} pages ({size / 1e6:,.0f} MB)"
        report(work, self._first, floor, "the floor")
        distinct = "select count(distinct capture_id), count(*) from source_files"
        captures, files = ask(self._warehouse, distinct)
        agree("files", files, self._pages)
        # Two files can differ in bytes alone, so there can be fewer captures than hashes.
        agree("captures", 0.99 < captures / int(floor.output) <= 1, True)

    def beside(self, program: str) -> None:
        """The two take turns, so that a drift in the machine's speed falls on both."""
        warehouse, ours, theirs = self._scratch / "beside.duckdb", [], []
        for _ in range(3):
            ours.append(self._load(warehouse, self._inbox))
            totals = ask(warehouse, _TOTALS)
            warehouse.unlink()
            theirs.append(timed(program, "run", self._inbox, "--warehouse", warehouse))
            agree("totals", totals, ask(warehouse, _TOTALS))
        report("First load", typical(ours.pop), typical(theirs.pop), "the other release")

    def dlt(self) -> None:
        database = self._scratch / "through_dlt.duckdb"
        theirs = timed(sys.executable, HERE / "through_dlt.py", self._inbox, database)
        report("The same, beside our parser feeding dlt", self._first, theirs, "dlt")
        with duckdb.connect(database, read_only=True) as connection:
            distinct = "(select distinct on (hash) * from loaded.pages)"
            totals = connection.execute(_TOTALS.replace("captures", distinct)).fetchall()[0]
        agree("dlt's totals", ask(self._warehouse, _TOTALS), totals)

    def incremental(self) -> None:
        assert self._first
        more, grown = self._collection(100, seed=1), self._scratch / "grown.duckdb"
        added = typical(lambda: self._load(grown, self._inbox, more, onto=self._warehouse))
        report("100 new pages into those", added, self._floor(), "the floor")
        agree("new files", ask(grown, "select files from runs where run_id = 2"), (100,))

        again = typical(lambda: timed(PROFILEHOUSE, "run", self._inbox, more, "--warehouse", grown))
        report("A run with nothing new", again, self._floor(), "the floor")
        agree("runs", ask(grown, "select count(*) from runs"), (2,))

    def names(self) -> None:
        pages, warehouse = self._pages // 10, self._scratch / "names.duckdb"
        ordinary = typical(partial(self._load, warehouse, self._collection(pages)))
        commits = ask(warehouse, "select sum(commits) from captures")
        alike = typical(partial(self._load, warehouse, self._collection(pages, name="Sam Same")))
        report(f"{pages:,} pages with one name", alike, ordinary, "ordinary pages")
        agree("commits", ask(warehouse, "select sum(commits) from captures"), commits)

    def commands(self) -> None:
        assert self._first
        where = ("--warehouse", self._warehouse)
        for arguments in (("sql", "select 1", *where), ("status", *where), ("--help",)):
            base = typical(lambda: timed(sys.executable, "-c", "import duckdb"), 9)
            timing = typical(partial(timed, PROFILEHOUSE, *arguments), 9)
            report(f"`{arguments[0]}`", timing, base, "`import duckdb`")

    def views(self) -> None:
        assert self._first
        floor, where = self._floor(), ("--warehouse", self._warehouse)
        listing = "select view_name from duckdb_views() where not internal"
        names = json.loads(timed(PROFILEHOUSE, "sql", listing, "--format", "json", *where).output)
        timings = {
            view: typical(partial(timed, PROFILEHOUSE, "sql", _READ_WHOLE.format(view), *where))
            for view in (row["view_name"] for row in names)
        }
        for view in sorted(timings, key=lambda view: -timings[view].seconds)[:3]:
            report(f"`{view}`, of the slowest three views", timings[view], floor, "the floor")
        (busiest,) = ask(
            self._warehouse, "select arg_max(contributor_id, commits) from contributors"
        )
        for arguments in (("show", busiest), ("experts", "Python")):
            timing = typical(partial(timed, PROFILEHOUSE, *arguments, *where))
            report(f"`{arguments[0]}`", timing, floor, "the floor")

    def weekly(self) -> None:
        """Every week's pages stay in the inbox, so each run also looks at all the earlier ones."""
        people, warehouse = self._pages // 10, self._scratch / "weekly.duckdb"
        weeks = list(self._weeks(people))
        first = typical(partial(self._load, warehouse, weeks[0]))
        for count in range(2, WEEKS):
            timed(PROFILEHOUSE, "run", weeks[count - 1], "--warehouse", warehouse)
        before = warehouse.rename(self._scratch / "week-51.duckdb")
        last = typical(partial(self._load, warehouse, *weeks, onto=before))
        report(f"{people:,} people every week, in week {WEEKS}", last, first, "week 1")
        raw = sum(file.stat().st_size for week in weeks for file in week.iterdir())
        stored = sum(file.stat().st_size for file in self._scratch.glob("weekly.duckdb*"))
        print(
            f"| All that is stored then | {stored / 1e6:,.0f} MB | {stored / raw:.2f} × the raw "
            f"text ({raw / 1e6:,.0f} MB) | |"
        )
        agree("files", ask(warehouse, "select count(*) from source_files"), (people * WEEKS,))
        print(
            f"  contributors: {ask(warehouse, 'select count(*) from contributors')[0]:,}",
            file=sys.stderr,
        )

    def _weeks(self, people: int) -> Iterator[Path]:
        folders = [self._kept / f"week-{people}-{week:02}" for week in range(WEEKS)]
        writers = [partial(write_week, people=people, week=week) for week in range(WEEKS)]
        with ProcessPoolExecutor() as pool:
            yield from pool.map(write_once, folders, writers)

    def large(self) -> None:
        pages, warehouse = self._pages * 10, self._scratch / "large.duckdb"
        inbox = self._collection(pages)
        timed(sys.executable, HERE / "floor.py", inbox)  # Into the page cache, like the others.
        large = self._load(warehouse, inbox)
        report(f"{pages:,} pages", large, self._first, f"{self._pages:,}")
        agree("files", ask(warehouse, "select count(*) from source_files"), (pages,))
        print(f"  warehouse: {warehouse.stat().st_size / 1e6:,.0f} MB", file=sys.stderr)


PARTS = ("first", "dlt", "incremental", "names", "commands", "views", "weekly", "large")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--pages", type=int, default=50_000)
    parser.add_argument("--keep", type=Path, help="keep the generated pages here, for next time")
    parser.add_argument("--beside", metavar="PROGRAM", help="another release, to compare with")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.keep or Path(scratch), Path(scratch), options.pages)
        print("| Work | Took | Ratio | Peak memory |\n|---|---|---|---|")
        if options.beside:
            benchmark.beside(options.beside)
        for part in options.only:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
