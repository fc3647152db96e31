"""Finds dates from a wrong clock: no commit can be made before its parent.

An author's date may be long before its parent's, as a rebased patch's is. So commits are compared
by their time, which is the later of their two dates.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

import polars as pl

from profilehouse.schemas.git.clocks import CLOCK_CORRECTIONS
from profilehouse.transforms.git.derivation import derives

_SLACK = timedelta(days=1)  # A wrong zone shifts a date by less.
_LONGEST_WAIT = timedelta(days=180)  # Of a patch, before it is applied.
_LONGEST_RUN = 100  # More commits than this are not taken to be from one wrong clock.
_GIT_WAS_WRITTEN, _LONGEST_PAUSE = datetime(2005, 4, 1), timedelta(days=3650)
_AUTHORED, _COMMITTED = pl.col("authored_at"), pl.col("committed_at")

Links = Mapping[int, list[int]]


def with_right_clocks(commits: pl.DataFrame, clock_corrections: pl.DataFrame) -> pl.DataFrame:
    return commits.update(clock_corrections, on="sha") if clock_corrections.height else commits


@derives(CLOCK_CORRECTIONS)
def clock_corrections(commits: pl.DataFrame, parents: pl.DataFrame) -> pl.DataFrame:
    """A wrong date gives way to the commit's other date if that fits, or else to its parent's."""
    start = _start(commits)
    dates = commits.sort("position").select("sha", "authored_at", "committed_at").with_row_index()
    rows = dates.select("sha", child="index").join(parents, on="sha")
    edges = rows.join(dates.select(parent_sha="sha", parent="index"), on="parent_sha")
    edges = edges.select("child", "parent").sort("child", "parent")
    times = _times(dates, edges, start)
    dates = dates.with_columns(time=times)
    runs_backwards = times.gather(edges["parent"]) > times.gather(edges["child"]) + _SLACK
    if runs_backwards.any() or times.has_nulls():
        dates = dates.with_columns(time=pl.Series(_Timeline(dates, edges, times, start).mended()))
    time = pl.col("time").cast(pl.Datetime("us"))
    was_behind = time > pl.max_horizontal(_AUTHORED, _COMMITTED) + _SLACK
    # If the two dates agree, one clock gave both, unless a rebase copied the one to the other.
    is_author_behind = (_COMMITTED - _SLACK <= _AUTHORED) & (time > _AUTHORED + _LONGEST_WAIT)
    is_author_behind &= was_behind
    wrong = {"authored_at": is_author_behind, "committed_at": was_behind}
    corrections = dates.select(
        "sha",
        *(
            pl.when(is_behind | ~pl.col(name).is_between(start, time + _SLACK))
            .then(pl.when(pl.col(name).is_not_null()).then(time))
            .alias(name)
            for name, is_behind in wrong.items()
        ),
    )
    found = corrections.filter(_AUTHORED.is_not_null() | _COMMITTED.is_not_null())
    return found.with_columns(day=_AUTHORED.dt.date())


def _start(commits: pl.DataFrame) -> datetime:
    """Dates from before git that are followed by ten empty years are a reset clock's."""
    dates = commits["authored_at"].drop_nulls().sort()
    is_after_pause = (dates.diff() > _LONGEST_PAUSE) & (dates.shift() < _GIT_WAS_WRITTEN)
    starts = dates.filter(is_after_pause & (dates.rank("ordinal") <= _LONGEST_RUN + 1))
    return starts[-1] - _SLACK if len(starts) else datetime(1970, 1, 1)


def _times(dates: pl.DataFrame, edges: pl.DataFrame, start: datetime) -> pl.Series:
    """NULL for a commit with no possible date."""
    authored, committed = (pl.when(date >= start).then(date) for date in (_AUTHORED, _COMMITTED))
    dates = dates.with_columns(time=pl.max_horizontal(authored, committed))
    floors = edges.with_columns(floor=dates["time"].gather(edges["parent"]))
    floors = floors.group_by(index="child").agg(pl.max("floor"))
    # Nothing is committed before it is written. A commit date that follows its parent's is right.
    is_author_ahead = (committed > pl.col("floor")) & (authored > committed + _SLACK)
    dates = dates.join(floors, on="index", how="left", maintain_order="left")
    return dates.select(pl.when(is_author_ahead).then(committed).otherwise("time")).to_series()


class _Timeline:
    """Where time runs backwards, either the commits before were ahead or those after behind."""

    def __init__(
        self, dates: pl.DataFrame, edges: pl.DataFrame, times: pl.Series, start: datetime
    ) -> None:
        self._dates = dates
        self._parents: dict[int, list[int]] = defaultdict(list)
        self._children: dict[int, list[int]] = defaultdict(list)
        for child, parent in edges.iter_rows():
            self._parents[child].append(parent)
            self._children[parent].append(child)
        self._times: list[datetime] = times.to_list()
        for commit in times.is_null().arg_true():
            self._times[commit] = max(self._of(self._parents[commit]), default=start + _SLACK)

    def mended(self) -> list[datetime]:
        for child in range(len(self._times)):
            for parent in self._parents[child]:
                if self._times[parent] > self._times[child] + _SLACK:
                    self._mend(parent, child)
        return self._times

    def _mend(self, parent: int, child: int) -> None:
        """The wrong run is the one that would fit between its neighbours, or else the shorter."""
        late, early = self._times[parent], self._times[child]
        ahead, before = self._run(parent, self._parents, lambda time: time > early + _SLACK)
        behind, after = self._run(child, self._children, lambda time: time < late - _SLACK)
        if min(len(ahead), len(behind)) > _LONGEST_RUN:
            return
        ahead_fits = bool(before) and self._fits(ahead, early - max(before))
        behind_fits = bool(after) and self._fits(behind, min(after) - late)
        if (not ahead_fits, len(ahead)) <= (not behind_fits, len(behind)):
            for commit in ahead:
                own = self._dates.select(_AUTHORED, _COMMITTED).row(commit)
                possible = [date for date in own if date and date <= early]
                floors = self._of(self._parents[commit])
                self._times[commit] = max([*possible, *floors], default=early)
        else:
            for commit in behind:
                self._times[commit] = late

    def _run(
        self, first: int, links: Links, is_out: Callable[[datetime], bool]
    ) -> tuple[list[int], list[datetime]]:
        """The connected commits that are out of order, and the times of those next to them."""
        run, waiting, beside = {first}, [first], []
        while waiting and len(run) <= _LONGEST_RUN:
            for commit in links[waiting.pop()]:
                if not is_out(self._times[commit]):
                    beside.append(self._times[commit])
                elif commit not in run:
                    run.add(commit)
                    waiting.append(commit)
        return sorted(run), beside

    def _fits(self, run: list[int], room: timedelta) -> bool:
        """A wrong clock still runs at the right speed."""
        times = self._of(run)
        return len(run) <= _LONGEST_RUN and max(times) - min(times) <= max(room, _SLACK)

    def _of(self, commits: list[int]) -> list[datetime]:
        return [self._times[commit] for commit in commits]
