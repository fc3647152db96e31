"""Summaries and narratives: where they end when an unknown section follows them."""

import re

from profilehouse.transforms.pages.record import Page

# After a full sentence, a line of a few words with no punctuation, and more below it.
_HEADING = re.compile(r"(?<=[.!?])\n([A-Z][A-Za-z]+(?: (?:[A-Za-z]+|&)){0,3})\n")
_SUBHEADING_OF_PROSE = re.compile(
    r"(?i)(?:key|major|overall|business|technolog|summary|impact|outcome|next|monthly|note|what)"
    r"|.*(?:deliver|fix|accomplish|demonstrat|improve|change|work)"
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
    page.passages.append((start, prose := text[start:end]))
    return prose


def _end_before_unknown_section(page: Page, start: int, end: int) -> int:
    heading = _HEADING.search(page.text, start, end)
    if not heading or heading[1] in _WORDS_OF_THE_PAGE or _SUBHEADING_OF_PROSE.match(heading[1]):
        return end
    page.skip_unknown(heading.start(), end)
    return heading.start()
