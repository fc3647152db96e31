"""Lays out sections of lines for the terminal."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.text import Text

from profilehouse.cli.terminal import console
from profilehouse.escaping import visible

INDENT = 2
_WIDEST = 100

Lines = Iterator[Text]


def page_width() -> int:
    return max(min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST), 20)


def show_sections(heading: Iterable[Text], sections: Mapping[str, Iterable[Text]]) -> None:
    """A section with no lines is left out."""
    _print(heading, indent=0)
    for title, section in sections.items():
        if lines := list(section):
            _print([text(f"\n{title}", "bold cyan")], indent=0)
            _print(lines, INDENT)


def _print(lines: Iterable[Text], indent: int) -> None:
    out = console()
    out.width = page_width()
    wrapped = [part for line in lines for part in line.wrap(out, out.width - indent)]
    for part in wrapped:
        part.pad_left(indent)
        part.rstrip()
    out.print(Text("\n").join(wrapped), soft_wrap=True)


def text(words: str, style: str = "") -> Text:
    return Text(visible(words), style, overflow="fold")


def note(words: str) -> Text:
    return text(words, "dim")


def columns(rows: Sequence[Sequence[str]]) -> Lines:
    shown = [[text(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*shown, strict=True)]
    for row in shown:
        for cell, width in zip(row, widths, strict=True):
            cell.pad_right(width - cell.cell_len)
        line = Text("  ").join(row)
        line.rstrip()
        yield line
