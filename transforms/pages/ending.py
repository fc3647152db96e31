"""Whether a page is whole. It counts as whole unless its text shows otherwise."""

import re

from profilehouse.transforms.pages.lists import Kind, is_last_line
from profilehouse.transforms.pages.record import Listing, NotAProfileError, Page, Span
from profilehouse.transforms.pages.sections import FOOTER, SEVERAL_PAGES
from profilehouse.transforms.skills.split import CAPS
from profilehouse.transforms.skills.vocabulary import Vocabulary

_FOOTER_NOTICE = "This report is designed for sharing and indexing"
_OVERVIEW = re.compile("Overview of all repositories.{0,41}timeline")
_START_OF_A_CARD = re.compile(r"[\w.-]+(?:/.*)?")
_SECTION_NAMES = {
    "chart": "before its scores",
    "scores": "in its scores",
    "lists": "in its skills",
}


def judge_ending(page: Page, vocabulary: Vocabulary) -> None:
    tail = page.tail
    if "footer" in tail:
        notice = page.text[tail["footer"].start :].strip()
        if notice and notice != _FOOTER_NOTICE and _FOOTER_NOTICE.startswith(notice):
            page.cut = "it stops in its footer"
        page.has_all_repos = bool(page.cards) and not _lacks_counted_cards(page)
    elif "cards" in tail:
        _judge_cards(page, tail["cards"], vocabulary)
    else:
        last = max(tail, key=lambda name: tail[name].start)
        has_begun = tail[last].start < len(page.text) or last != "chart"
        page.cut = f"it stops {_SECTION_NAMES[last] if has_begun else 'before its history ends'}"


def _judge_cards(page: Page, cards: Span, vocabulary: Vocabulary) -> None:
    if len(page.cards) > (page.figures.get("repos") or len(page.cards)):
        raise NotAProfileError(SEVERAL_PAGES)  # A hoisted page begins with a card.
    last_list = page.cards[-1].skills if page.cards else None
    ends_in_list = last_list is not None and is_last_line(page, last_list)
    missing = _sign_of_missing_cards(page)

    if last_list and ends_in_list:
        is_cut = not _is_possible_ending(page, last_list, vocabulary) or (
            missing and len(last_list.items or ()) < CAPS["skill", True]
        )
        if is_cut:
            last_list.items = None
        page.cut = missing or ("it stops in a repository's skills" if is_cut else None)
        page.has_all_repos = not missing and (not is_cut or _has_last_card(page))
    elif _ends_after_its_cards(page, cards):
        page.cut = missing or (_sign_in_lists(page) if "repos" not in page.figures else None)
        page.has_all_repos = not page.cut
    else:
        page.cut = missing or "it stops among its repositories"
        page.has_all_repos = not missing and _has_last_card(page)


def _ends_after_its_cards(page: Page, cards: Span) -> bool:
    """Nothing follows the last card, or what does can be the start of no card and no footer."""
    text, skills = page.text, page.cards[-1].skills if page.cards else None
    if skills is None:
        return False
    end = skills.position + len(skills.text)
    if end < cards.start:  # The one card is hoisted.
        if not (overview := _OVERVIEW.search(text, cards.start)):
            return False
        end = overview.end()
    line, _, more = text[end + 1 :].partition("\n")
    if _START_OF_A_CARD.fullmatch(line) and ("/" in line or not more) and not _has_last_card(page):
        return False
    if line and FOOTER.startswith(line):
        return False
    page.skip_unknown(end, len(text))
    return True


def _has_last_card(page: Page) -> bool:
    return page.figures.get("repos") == len(page.cards)


def _lacks_counted_cards(page: Page) -> bool:
    return (page.figures.get("repos") or 0) > len(page.cards)


def _sign_of_missing_cards(page: Page) -> str | None:
    if not page.cards or _lacks_counted_cards(page):
        return "it stops before its last repository"
    last = page.cards[-1]
    if last.active_months is None and last.skills is None:
        return "it stops in a repository's card"
    if not cards_cover_months(page):
        return "its repositories do not cover its active months"
    return None


def cards_cover_months(page: Page) -> bool:
    covered = active = 0
    for card in page.cards:
        if card.first_month is None or card.last_month is None or card.active_months is None:
            return True  # Nothing can be told.
        if card.first_month > card.last_month:
            return True
        covered |= (2 << card.last_month) - (1 << card.first_month)
        active += card.active_months
    return active >= len(page.months) and all(covered >> month & 1 for month in page.months)


def _is_possible_ending(page: Page, last_list: Listing, vocabulary: Vocabulary) -> bool:
    if not last_list.items:
        return False
    last, own = last_list.items[-1], _items(page.skills)
    others = {item for card in page.cards[:-1] for item in _items(card.skills)}
    if last not in own and last not in others:
        is_past_the_cap = len(own) >= CAPS["skill", False] and last > own[-1]
        if own and not is_past_the_cap:
            return False
        if vocabulary.ends_inside_a_word(last) or any(item.startswith(last) for item in others):
            return False
    return _sign_in_lists(page) is None


def _sign_in_lists(page: Page) -> str | None:
    """Every item of the profile's lists is on some card, unless a card's list is at its cap."""
    lists: list[tuple[Kind, Listing | None, list[Listing | None]]] = [
        ("skill", page.skills, [card.skills for card in page.cards])
    ]
    if "repos" not in page.figures:
        lists.append(("language", page.languages, [card.languages for card in page.cards]))
    for kind, own, on_cards in lists:
        items = [_items(listing) for listing in on_cards]
        if all(len(some) < CAPS[kind, True] for some in items) and set(_items(own)).difference(
            *items
        ):
            return f"its own list holds a {kind} that none of its repositories has"
    return None


def _items(listing: Listing | None) -> tuple[str, ...]:
    return (listing and listing.items) or ()
