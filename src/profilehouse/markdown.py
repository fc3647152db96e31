"""An answer as Markdown, in which users' text stays text."""

import re
from collections.abc import Iterator

from profilehouse.escaping import inert
from profilehouse.wording import Block, Bullets, Chart, Heading, Table, Wording

_CHART_WIDTH = 80
# Code between backticks can stay, if it holds nothing that ends it or a cell, or could be a tag.
_MARKUP = re.compile(r"(?<![^ (])(`[^` |\\<][^`|\\<]*`)(?!`)|[\\`*_\[\]<>|~&#$@]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def as_markdown(wording: Wording) -> str:
    return "\n\n".join(_paragraphs(wording))


def _paragraphs(wording: Wording) -> Iterator[str]:
    yield f"# {_escaped(wording.title)}"
    yield from map(_escaped, wording.notes)
    for title, blocks in wording.sections.items():
        if parts := list(filter(None, map(_paragraph, blocks))):
            yield f"## {_escaped(title)}"
            yield from parts


def _paragraph(block: Block) -> str:
    if isinstance(block, Chart):
        return "\n".join(["```text", *block.draw(_CHART_WIDTH), "```"])
    if isinstance(block, Bullets):
        return "\n".join(f"- {_escaped(item)}" for item in block.items)
    if not isinstance(block, Table):
        return "### " * isinstance(block, Heading) + _escaped(block)
    header, *rows = (" | ".join(map(_escaped, row)) for row in (block.header, *block.rows))
    lines = (header, " | ".join(["---"] * len(block.header)), *rows)
    return "\n".join(f"| {line} |" for line in lines) if rows else ""


def _escaped(text: str) -> str:
    plain = inert(" ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(lambda m: m[1] or f"\\{m[0]}", plain))
