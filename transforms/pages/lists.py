"""Splits a page's lists into items, and drops a list that the page is cut in."""

from collections.abc import Iterator
from typing import Literal

from profilehouse.transforms.pages.record import Listing, Page
from profilehouse.transforms.skills.split import GluedList, split_lists
from profilehouse.transforms.skills.vocabulary import Vocabulary

Kind = Literal["language", "skill"]


def split_page_lists(page: Page, vocabulary: Vocabulary) -> None:
    """A list on the last line gets items only if it can end a page, as the last card's skills."""
    listings, glued = [], []
    for listing, kind, is_on_card in _listings(page):
        is_last = is_last_line(page, listing)
        if not is_last or (is_on_card and kind == "skill" and listing.text):
            listings.append(listing)
            glued.append(GluedList(listing.text, kind, is_on_card, may_be_cut=is_last))
    if not glued:
        return
    for listing, split in zip(listings, split_lists(glued, vocabulary), strict=True):
        listing.items = split.items if listing.text else ()
        if not split.is_sure and not is_last_line(page, listing):
            shown = " | ".join(split.items)[:400]
            message = f'The list was split as "{shown}", but could be split another way.'
            page.note(listing.position, "unsure_split", message)


def is_last_line(page: Page, listing: Listing) -> bool:
    return listing.position + len(listing.text) == len(page.text)


def _listings(page: Page) -> Iterator[tuple[Listing, Kind, bool]]:
    if page.languages:
        yield page.languages, "language", False
    if page.skills:
        yield page.skills, "skill", False
    for card in page.cards:
        if card.languages:
            yield card.languages, "language", True
        if card.skills:
            yield card.skills, "skill", True
