"""Summaries and narratives: where they end when an unknown section follows them."""

import re

from profilehouse.transforms.pages.record import Page, Span

# After a full sentence, a short line in title case that ends in no punctuation.
_HEADING = re.compile(
    r"(?<=[.!?])\n([A-Z][a-z]+(?: (?:[A-Z][A-Za-z]+|&|and|of|to|vs)){0,4})(?=\n|$)"
)
_WORDS_OF_THE_PAGE = {
    *("Activity", "Quality Metrics", "Skills & Technologies", "Repositories Contributed To"),
    *("Work History", "Your Network", "Overall Statistics", "Technical Skills", "Languages Used"),
    *("Programming Languages", "Bugs", "Commits", "Features"),
}


def take_prose(page: Page, start: int, end: int, *, may_hide_a_section: bool = False) -> str | None:
    """The prose in a span, recorded as a passage so that it is stored once."""
    text = page.text
    if may_hide_a_section and text.find("\n", start, end) >= 0:
        end = _end_before_unknown_section(page, start, end)
    if start >= end:
        return None
    page.passages.append(Span(start, end))
    return text[start:end]


def _end_before_unknown_section(page: Page, start: int, end: int) -> int:
    heading = _HEADING.search(page.text, start, end)
    if not heading or heading[1] in _WORDS_OF_THE_PAGE:
        return end
    page.skip_unknown(heading.start(), end)
    return heading.start()
