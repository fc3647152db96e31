"""`--format`: one answer as text for the terminal, as Markdown to paste, or as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, Any

import click

from profilehouse.cli import layout
from profilehouse.cli.results import as_json
from profilehouse.cli.terminal import show
from profilehouse.markdown import as_markdown
from profilehouse.wording import Block, Bullets, Chart, Heading, Note, Table, Wording

if TYPE_CHECKING:
    from pydantic import BaseModel

_STYLES = {Note: "dim", Heading: "bold"}


def format_choice(default: str, own: Sequence[str] = ("text",)) -> Callable[..., Any]:
    formats = click.Choice([*own, "markdown", "json"])
    return click.option(
        "--format", "output_format", type=formats, default=default, show_default=True
    )


answer_format_option = format_choice("text")


def show_answer(
    record: BaseModel | Sequence[BaseModel], wording: Wording, output_format: str
) -> None:
    if output_format == "json":
        if isinstance(record, Sequence):
            show(as_json([item.model_dump() for item in record], indent=2))
        else:
            show(as_json(record.model_dump(), indent=2))
    elif output_format == "markdown":
        show(as_markdown(wording))
    else:
        heading = [layout.text(wording.title, "bold"), *map(layout.note, wording.notes)]
        sections = {title: _lines(blocks) for title, blocks in wording.sections.items()}
        layout.show_sections(heading, sections)


def _lines(blocks: Iterable[Block]) -> layout.Lines:
    for block in blocks:
        if isinstance(block, Table):
            header = [block.header] if block.needs_header and block.rows else []
            yield from _aligned([*header, *block.rows])
        elif isinstance(block, Bullets):
            yield from _aligned([("-", item) for item in block.items])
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
