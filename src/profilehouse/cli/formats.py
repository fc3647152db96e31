"""`--format`: one answer as text for the terminal, as Markdown to paste, or as JSON."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

import click

from profilehouse.cli import layout
from profilehouse.cli.results import as_json
from profilehouse.cli.terminal import show

if TYPE_CHECKING:
    from pydantic import BaseModel

_CHART_WIDTH = 80
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")

answer_format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "markdown", "json"]),
    default="text",
    show_default=True,
)


class Table(NamedTuple):
    """The terminal leaves the header out, unless the cells do not speak for themselves."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    needs_header: bool = False


class Note(str):
    """A caveat or a hint, which stands back."""


class Heading(str):
    """The title of a part of a section."""


class Chart(NamedTuple):
    draw: Callable[[int], Iterable[str]]  # Gives the lines for a width.


Block = str | Table | Chart
Blocks = Iterator[Block]


class Wording(NamedTuple):
    """An answer in plain text, with no markup. A section with nothing in it is left out."""

    title: str
    notes: Sequence[str]
    sections: Mapping[str, Iterable[Block]]


def first_rows(header: Sequence[str], rows: Sequence[Sequence[str]], most: int | None) -> Blocks:
    """Past `most`, rows are only counted."""
    yield Table(header, rows[:most])
    if more := len(rows) - len(rows[:most]):
        yield Note(f"and {more:,} more")


def show_answer(
    record: BaseModel | Sequence[BaseModel], wording: Wording, output_format: str
) -> None:
    if output_format == "json":
        if isinstance(record, Sequence):
            show(as_json([item.model_dump() for item in record], indent=2))
        else:
            show(as_json(record.model_dump(), indent=2))
    elif output_format == "markdown":
        show("\n\n".join(_markdown(wording)))
    else:
        heading = [layout.text(wording.title, "bold"), *map(layout.note, wording.notes)]
        sections = {title: _lines(blocks) for title, blocks in wording.sections.items()}
        layout.show_sections(heading, sections)


_STYLES = {Note: "dim", Heading: "bold"}


def _lines(blocks: Iterable[Block]) -> layout.Lines:
    for block in blocks:
        if isinstance(block, Table):
            header = [block.header] if block.needs_header and block.rows else []
            yield from _aligned([*header, *block.rows])
        elif isinstance(block, Chart):
            yield from map(layout.text, block.draw(layout.page_width() - layout.INDENT))
        else:
            yield layout.text(block, _STYLES.get(type(block), ""))


def _aligned(rows: Sequence[Sequence[str]]) -> layout.Lines:
    """The last cell wraps within its column, or goes below its row where that is narrow."""
    starts = list(layout.columns([row[:-1] for row in rows]))
    left = max((start.cell_len + 2 for start in starts), default=0)
    room = layout.page_width() - layout.INDENT
    is_beside = left + min(max((len(row[-1]) for row in rows), default=0), 45) <= room
    for start, row in zip(starts, rows, strict=True):
        indent = left if is_beside else 4
        first, *rest = wrap(row[-1], room - indent) or [""]
        if is_beside:
            start.pad_right(left - start.cell_len)
            yield start + layout.text(first)
        else:
            yield from (start, layout.text(" " * indent + first))
        yield from (layout.text(" " * indent + line) for line in rest)


def _markdown(wording: Wording) -> Iterator[str]:
    yield f"# {_escaped(wording.title)}"
    yield from map(_escaped, wording.notes)
    for title, blocks in wording.sections.items():
        if parts := list(filter(None, map(_paragraph, blocks))):
            yield f"## {_escaped(title)}"
            yield from parts


def _paragraph(block: Block) -> str:
    if isinstance(block, Chart):
        return "\n".join(["```text", *block.draw(_CHART_WIDTH), "```"])
    if not isinstance(block, Table):
        return "### " * isinstance(block, Heading) + _escaped(block)
    header, *rows = (" | ".join(map(_escaped, row)) for row in (block.header, *block.rows))
    lines = (header, " | ".join(["---"] * len(block.header)), *rows)
    return "\n".join(f"| {line} |" for line in lines) if rows else ""


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
