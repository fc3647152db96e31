"""The top of a page: the hoisted card, the name and the summary."""

import unicodedata

from profilehouse.transforms.pages.cards import read_cards
from profilehouse.transforms.pages.prose import take_prose
from profilehouse.transforms.pages.record import NotAProfileError, Page, Span
from profilehouse.transforms.pages.sections import Head

LONGEST_NAME = 300


def read_header(page: Page, head: Head) -> None:
    text = page.text
    first_start = text.rfind("\n", 0, head.above.end) + 1
    first = text[first_start : head.above.end]
    second_end = text.find("\n", head.profile.start)
    second = text[head.profile.start : second_end]
    if second_end > head.profile.end:
        second, second_end = "", head.profile.end

    is_under_logo = text.endswith("Exceeds\n", 0, first_start)
    if _letters(first) == _letters(second) or is_under_logo:
        page.name, card_end = first, first_start - 1
    else:
        # The copy starts at PROFILE, so the line above is a title or the end of a card.
        page.name, card_end = second, head.above.end
    page.name = page.name.removeprefix("# ")  # An older warehouse kept Markdown as it came.
    if not 0 < len(page.name) <= LONGEST_NAME:
        raise NotAProfileError("no name stands beside the PROFILE heading. Save the whole page")

    if not is_under_logo and card_end > 0:
        cards = read_cards(page, Span(0, card_end), is_hoisted=True)
        # An address above the page can look like a repository's name.
        page.cards = [card for card in cards if card.active_months or card.languages or card.skills]
    page.summary = take_prose(page, second_end + 1, head.profile.end, may_hide_a_section=True)


def _letters(name: str) -> str:
    """The name under PROFILE is recased, which can also change a letter (ı, ß)."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.upper()))) or name
