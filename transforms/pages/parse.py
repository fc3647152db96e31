"""Reads a page from its labels, section by section."""

from collections.abc import Callable, Iterable

from profilehouse.transforms.pages.cards import read_cards, read_profile_lists
from profilehouse.transforms.pages.checks import check_page
from profilehouse.transforms.pages.ending import judge_ending
from profilehouse.transforms.pages.figures import read_scores, read_statistics
from profilehouse.transforms.pages.header import read_header
from profilehouse.transforms.pages.history import find_entries, read_history
from profilehouse.transforms.pages.lists import split_page_lists
from profilehouse.transforms.pages.mentions import find_mentions
from profilehouse.transforms.pages.network import read_network
from profilehouse.transforms.pages.record import Page
from profilehouse.transforms.pages.sections import find_head, find_tail
from profilehouse.transforms.skills.vocabulary import Vocabulary


def parse_page(text: str, vocabulary: Vocabulary) -> Page:
    """Parses normalized text. Raises NotAProfileError without a name and a commit total."""
    (parsed,) = parse_pages([text], vocabulary)
    if isinstance(parsed, Exception):
        raise parsed
    return parsed


def parse_pages(texts: Iterable[str], vocabulary: Vocabulary) -> list[Page | Exception]:
    """Each step runs over all the pages in turn, which keeps it in the processor's caches."""
    steps: tuple[Callable[[Page], None], ...] = (
        _read_head,
        _read_history,
        _read_tail,
        lambda page: split_page_lists(page, vocabulary),
        lambda page: judge_ending(page, vocabulary),
        check_page,
        lambda page: find_mentions(page, vocabulary),
    )
    parsed: list[Page | Exception] = [Page(text) for text in texts]
    for step in steps:
        for index, page in enumerate(parsed):
            try:
                if isinstance(page, Page):
                    step(page)
            except Exception as error:  # One bad page costs only itself, even if the fault is ours.
                parsed[index] = error.with_traceback(None)  # Its frames would hold every page.
    return parsed


def _read_head(page: Page) -> None:
    head = find_head(page.text)
    read_header(page, head)
    read_statistics(page, head.statistics, opening_start=head.profile.start)
    if head.network:
        read_network(page, head.network)
    page.has_history = head.history_start is not None
    page.head_end = head.history_start or (head.network or head.statistics).end


def _read_history(page: Page) -> None:
    text, start = page.text, page.head_end
    entries = find_entries(page, start) if page.has_history else []
    end, page.tail = find_tail(text, entries[-1].end() if entries else start)
    if page.has_history:
        read_history(page, entries, start, end)
    if entries and end == len(text):
        page.cut_prose = text[entries[-1].end() :]


def _read_tail(page: Page) -> None:
    tail, chart = page.tail, page.tail["chart"]
    if (placeholder := page.text.find("Loading activity", chart.start, chart.end)) >= 0:
        line_end = page.text.find("\n", placeholder)
        page.skip_unknown(line_end if line_end >= 0 else chart.end, chart.end)
    if "scores" in tail:
        read_scores(page, tail["scores"])
    if "lists" in tail:
        read_profile_lists(page, tail["lists"])
    if "cards" in tail:
        page.cards += read_cards(page, tail["cards"])
