"""Reads a page from its labels, section by section."""

from profilehouse.transforms.pages.cards import read_cards, read_profile_lists
from profilehouse.transforms.pages.checks import check_page
from profilehouse.transforms.pages.ending import judge_ending
from profilehouse.transforms.pages.figures import read_scores, read_statistics
from profilehouse.transforms.pages.header import read_header
from profilehouse.transforms.pages.history import find_entries, read_history
from profilehouse.transforms.pages.lists import split_page_lists
from profilehouse.transforms.pages.mentions import find_mentions
from profilehouse.transforms.pages.network import read_network
from profilehouse.transforms.pages.record import Page, Span
from profilehouse.transforms.pages.sections import find_head, find_tail
from profilehouse.transforms.skills.vocabulary import Vocabulary


def parse_page(text: str, vocabulary: Vocabulary) -> Page:
    """Parses normalized text. Raises NotAProfileError without a name and a commit total."""
    page = Page(text)
    head = find_head(text)
    read_header(page, head)
    read_statistics(page, head.statistics, opening_start=head.profile.start)
    if head.network:
        read_network(page, head.network)

    start = head.history_start or (head.network or head.statistics).end
    entries = find_entries(page, start) if head.history_start else []
    last_narrative = entries[-1].end() - 1 if entries else start
    end, tail = find_tail(text, last_narrative)
    if head.history_start:
        read_history(page, entries, start, end)
    _read_tail(page, tail)

    split_page_lists(page, vocabulary)
    judge_ending(page, tail, vocabulary)
    check_page(page)
    cut_prose = text[last_narrative + 1 :] if entries and end == len(text) else ""
    page.mentions = find_mentions(
        _prose(page, cut_prose), (card.repo for card in page.cards), vocabulary
    )
    return page


def _read_tail(page: Page, tail: dict[str, Span]) -> None:
    chart = tail["chart"]
    if (placeholder := page.text.find("Loading activity", chart.start, chart.end)) >= 0:
        line_end = page.text.find("\n", placeholder)
        page.skip_unknown(line_end if line_end >= 0 else chart.end, chart.end)
    if "scores" in tail:
        read_scores(page, tail["scores"])
    if "lists" in tail:
        read_profile_lists(page, tail["lists"])
    if "cards" in tail:
        page.cards += read_cards(page, tail["cards"])


def _prose(page: Page, cut_prose: str) -> list[str]:
    """The last word of cut prose may be only the start of a repository's name."""
    passages = [page.summary, *(month.narrative for month in page.months.values())]
    passages.append(cut_prose[: max(cut_prose.rfind(" "), cut_prose.rfind("\n"), 0)])
    return [passage for passage in passages if passage and "/" in passage]
