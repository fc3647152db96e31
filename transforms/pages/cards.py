"""The glued lists of the profile, and the repository cards with theirs."""

import re

from profilehouse.transforms.pages.figures import tokens
from profilehouse.transforms.pages.months import ANY_NAME, is_possible, month_of, spell
from profilehouse.transforms.pages.record import NUMBER, Card, Listing, Page, Span

_REPO = r"[\w.-]{1,100}+(?:/[\w.-]{1,100}){1,5}"
_DATE = rf"(?:{ANY_NAME}) \d{{4}}"
# An empty list is followed at once by the next label or the next card.
_BEFORE_LIST = rf"[ :]*(?:\n(?!Technical Skills|{_REPO}\n{_DATE}))?"
_LISTS = re.compile(
    rf"\s*(?:Programming Languages{_BEFORE_LIST}(?P<languages>.*)"
    rf"|Technical Skills{_BEFORE_LIST}(?P<skills>.*)|(?P<other>.+))"
)
_CARD_PART = re.compile(
    rf"\s*(?:Languages Used{_BEFORE_LIST}(?P<languages>.*)"
    rf"|Technical Skills{_BEFORE_LIST}(?P<skills>.*)"
    rf"|(?P<active>{NUMBER})\s*Months? active"
    rf"|(?P<first>{_DATE})\D{{0,8}}?(?P<last>{_DATE})"
    rf"|(?P<repo>{_REPO})(?=\s*{_DATE}|\n(?:\D{{0,9}}[ \d]{{0,4}}\Z|Languages Used|\d+ Months? ))"
    rf"|(?P<count>{NUMBER})\s*repos?(?:itor(?:y|ies))?"
    r"|Overview of all repositories.{0,41}timeline"
    r"|(?P<other>.+))"
)


def read_profile_lists(page: Page, span: Span) -> None:
    for match in tokens(page, _LISTS, span):
        if match.lastgroup == "languages":
            page.languages = page.languages or _listing(match, "languages")
        else:
            page.skills = page.skills or _listing(match, "skills")


def _listing(match: re.Match[str], group: str) -> Listing:
    return Listing(match[group], match.start(group))


def read_cards(page: Page, span: Span, *, is_hoisted: bool = False) -> list[Card]:
    """Anything can stand above a hoisted card, so what is not part of it is not noted."""
    cards: list[Card] = []
    parts = (
        _CARD_PART.finditer(page.text, span.start, span.end + 1)
        if is_hoisted
        else tokens(page, _CARD_PART, span)
    )
    for part in parts:
        if part.lastgroup == "repo":
            cards.append(Card(part["repo"], part.start("repo")))
        elif part.lastgroup == "count":
            page.positions.setdefault("repos", part.start("count"))
            page.figures.setdefault("repos", page.number(part["count"], part.end() - 1, "Repos"))
        elif cards:
            _read_part(page, cards[-1], part)
    return cards


def _read_part(page: Page, card: Card, part: re.Match[str]) -> None:
    """Only the first of each part counts: a second belongs to a card whose name was not read."""
    kind = part.lastgroup
    if kind == "last" and card.first_month is None and card.last_month is None:
        card.first_month = _read_month(page, part, "first")
        card.last_month = _read_month(page, part, "last")
    elif kind == "active" and card.active_months is None:
        card.active_months = page.number(part[kind], part.start(kind), "Months active")
    elif kind == "languages" and card.languages is None:
        card.languages = _listing(part, kind)
    elif kind == "skills" and card.skills is None:
        card.skills = _listing(part, kind)


def _read_month(page: Page, part: re.Match[str], group: str) -> int | None:
    month = month_of(*part[group].split())
    if is_possible(month):
        return month
    page.drop(part.start(group), "out_of_range", f"The month {spell(month)} is not possible")
    return None
