"""A column chart of a person's months, in characters."""

from collections.abc import Iterator, Sequence
from math import ceil

from profilehouse.queries.profile_records import ActivityMonth

_HEIGHT = 5
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UNSEEN, _BY_AGENT = "░", "▒"


def activity_chart(months: Sequence[ActivityMonth], width: int) -> Iterator[str]:
    """Months that do not fit the width go on in further bands, at the same scale."""
    most = max(map(_total, months))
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
        yield [_block(month, most, level) * bar for month in months]
    yield ["?" if month.commits is None else str(_total(month)) for month in months]
    yield [f"{month.month:%b}" for month in months]
    yield [
        f"{month.month:'%y}" if month is months[0] or month.month.month == 1 else ""
        for month in months
    ]


def _total(month: ActivityMonth) -> int:
    return (month.commits or 0) + (month.agent_commits or 0)


def _block(month: ActivityMonth, most: int, level: int) -> str:
    if month.commits is None:
        return " " if level else _UNSEEN
    # Rounded up, so that one commit never looks like none.
    own, both = (
        ceil(8 * _HEIGHT * n / (most or 1)) - 8 * level for n in (month.commits, _total(month))
    )
    if own <= 0 < both or (own < 4 <= both - own):
        return _BY_AGENT
    return _EIGHTHS[min(max(both, 0), 8)]
