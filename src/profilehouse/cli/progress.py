"""A run's progress: a bar on a terminal, and plain lines in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from profilehouse.cli.terminal import console, say
from profilehouse.escaping import visible
from profilehouse.pipeline.request import Progress

_LINES_FOR_A_STAGE = 10


class _Lines(Progress):
    _activity, _total, _done = "", 0, 0

    def tell(self, message: str) -> None:
        say(message)

    def begin(self, activity: str, total: int | None = None) -> None:
        self._activity, self._total, self._done = activity, total or 0, 0
        say(f"{activity}...")

    def advance(self) -> None:
        self._done += 1
        if self._total > 1 and self._done % max(self._total // _LINES_FOR_A_STAGE, 1) == 0:
            say(f"{self._activity}: {100 * self._done // self._total}%")


class _Bar(Progress):
    def __init__(self) -> None:
        from rich import progress

        self.display = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        self._task = self.display.add_task("Starting", total=None)

    def tell(self, message: str) -> None:
        self.display.console.print(visible(message))

    def begin(self, activity: str, total: int | None = None) -> None:
        self.display.remove_task(self._task)
        self._task = self.display.add_task(visible(activity), total=total)

    def advance(self) -> None:
        self.display.advance(self._task)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    bar = _Bar()
    with bar.display:
        yield bar
