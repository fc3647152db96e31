"""An answer in plain words, which the terminal, Markdown and the report each lay out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pydantic import BaseModel

    from profilehouse.spans import Span


class Table(NamedTuple):
    """The terminal leaves the header out, unless the cells do not speak for themselves."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    needs_header: bool = False


class Note(str):
    """A caveat or a hint, which stands back."""


class Heading(str):
    """The title of a part of a section."""


class Bullets(NamedTuple):
    items: Sequence[str]


class Chart(NamedTuple):
    draw: Callable[[int], Iterable[str]]  # Gives the lines for a width.


Block = str | Table | Bullets | Chart
Blocks = Iterator[Block]


class Wording(NamedTuple):
    """Its only markup is backticks around code. A section with nothing in it is left out."""

    title: str
    notes: Sequence[str]
    sections: Mapping[str, Iterable[Block]]


def first_rows(header: Sequence[str], rows: Sequence[Sequence[str]], most: int | None) -> Blocks:
    """Past `most`, rows are only counted."""
    yield Table(header, rows[:most])
    if more := len(rows) - len(rows[:most]):
        yield Note(f"and {more:,} more")


def compared(
    labels: Mapping[str, str], figures: BaseModel, earlier: BaseModel | None, span: Span
) -> Table:
    """Each figure beside that of the period before. A count of nothing in both is left out."""
    periods = [dict(figures), *([dict(earlier)] if earlier else [])]
    rows = [
        (label, *(_figure(name, values[name]) for values in periods))
        for name, label in labels.items()
        if any(values[name] or (values[name] == 0 and "_pct" in name) for values in periods)
    ]
    return Table(("", str(span), str(span.before))[: len(periods) + 1], rows, needs_header=True)


def _figure(name: str, value: float | None) -> str:
    if value is None:
        return "n/a"
    if name.endswith("_pct"):
        return percent(value)
    return f"{value:,.1f}" if isinstance(value, float) else f"{value:,}"


def counted(number: int, thing: str, plural: str | None = None) -> str:
    return f"{number:,} {thing if number == 1 else plural or thing + 's'}"


def in_words(names: Sequence[str], most: int | None = None) -> str:
    """As in "a, b and c". Past `most`, they are only counted."""
    if most and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} others"]
    comma = "; " if any(", " in name for name in names) else ", "
    return " and ".join(filter(None, (comma.join(names[:-1]), *names[-1:])))


def month(day: date | None) -> str:
    return f"{day:%b %Y}" if day else "unknown"


def percent(share: float | None) -> str:
    """A small share never looks like none, nor a large one like all."""
    if share is None:
        return "unknown"
    return f"{share:.1f}%" if 0 < share < 1 or 99 < share < 100 else f"{share:.0f}%"


def duration(hours: float | None) -> str:
    if hours is None:
        return "unknown"
    if hours < 1:
        return counted(round(60 * hours), "minute")
    return counted(round(hours), "hour") if hours < 48 else counted(round(hours / 24), "day")


def folder(area: str) -> str:
    return f"{area}/" if area else "everything"
