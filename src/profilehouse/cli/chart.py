"""A column chart of a person's months, in characters."""

from collections.abc import Iterator, Sequence
from math import ceil

from profilehouse.queries.profile import ActivityMonth

_HEIGHT = 5
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UNSEEN = "░"


def activity_chart(months: Sequence[ActivityMonth], width: int) -> Iterator[str]:
    """Months that do not fit the width go on in further bands, at the same scale."""
    most = max(month.commits or 0 for month in months)
    column = max(len(str(most)), len("Jan")) + 1
    bands = ceil(len(months) / max(width // column, 1))
    size = ceil(len(months) / bands)
    for start in range(0, len(months), size):
        if start:
            yield ""
        for cells in _band(months[start : start + size], most, column - 1):
            if line := "".join(f"{cell:>{column}}" for cell in cells).rstrip():
                yield line


def _band(months: Sequence[ActivityMonth], most: int, bar: int) -> Iterator[list[str]]:
    for level in reversed(range(_HEIGHT)):
        yield [_block(month.commits, most, level) * bar for month in months]
    yield ["?" if month.commits is None else str(month.commits) for month in months]
    yield [f"{month.month:%b}" for month in months]
    yield [
        f"{month.month:'%y}" if month is months[0] or month.month.month == 1 else ""
        for month in months
    ]


def _block(commits: int | None, most: int, level: int) -> str:
    if commits is None:
        return " " if level else _UNSEEN
    # Rounded up, so that one commit never looks like none.
    eighths = ceil(8 * _HEIGHT * commits / (most or 1))
    return _EIGHTHS[min(max(eighths - 8 * level, 0), 8)]
