"""The work history: each month's counts and narrative."""

import re

from profilehouse.transforms.pages.months import ANY_NAME, FULL_NAME, is_possible, month_of, spell
from profilehouse.transforms.pages.prose import take_prose
from profilehouse.transforms.pages.record import NUMBER, Month, Page

_HEADING = rf"(?:(?P<month>{FULL_NAME}) (?P<year>\d{{4}})\s*)?"
_COUNTS = (
    rf"(?P<commits>{NUMBER}|NaN|null|undefined|[?–—-])\s*Commits?+"
    rf"(?:\W{{0,8}}?\D{{0,3}}?(?P<features>{NUMBER}|NaN|null|undefined)\s*Features?+)?+"
)
_DATE = rf"(?P<date>(?:{ANY_NAME})\.? \d\d?,?|\d\d?\.? (?:{ANY_NAME})\.?,?) (?P<of>\d{{4}})"
# Narratives begin like headings, so a month is known by its count line and its date.
_ENTRY = re.compile(rf"\n{_HEADING}{_COUNTS}(?: ?•[^\n]{{1,40}}(?=\n))?\s*{_DATE} *")
_CUT_ENTRY = re.compile(rf"\n{_HEADING}{_COUNTS}(?P<rest>.{{0,24}}(?:\n.{{0,14}}){{0,2}})\Z")
_CUT_DATE = re.compile(r"\s*[A-Z][a-z]{0,8}(?: \d{1,2}(?:, ?\d{0,3})?)?")
_CUT_FEATURES = re.compile(r"\s*[^\w\s]?\s*(?:[\d,]+\s*(?:F[eatur]*)?)?")

Entry = re.Match[str]


def find_entries(page: Page, start: int) -> list[Entry]:
    text = page.text
    if text[start : start + 1] != "\n":
        # The first month shares the heading's line. The copy keeps every position.
        text = f"{text[: start - 1]}\n{text[start:]}"
        start -= 1
    return list(_ENTRY.finditer(text, start))


def read_history(page: Page, entries: list[Entry], start: int, end: int) -> None:
    is_open = end == len(page.text)
    cut_entry = _find_cut_entry(page, entries[-1].end() if entries else start) if is_open else None
    if cut_entry:
        end, is_open = cut_entry.start(), False
    if entries or not is_open:
        page.skip_unknown(start, entries[0].start() if entries else end)

    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        stop = following.start() if following else None if is_open else end
        _read_entry(page, entry, stop, is_last=not following and not cut_entry)
    if cut_entry and cut_entry["month"]:
        _read_cut_entry(page, cut_entry)

    expected = page.figures.get("active_months")
    is_closed = not is_open and not cut_entry
    are_whole = all(None not in (month.commits, month.features) for month in page.months.values())
    page.has_all_months = are_whole and (
        is_closed if expected is None else len(page.months) >= expected
    )


def _read_entry(page: Page, entry: Entry, stop: int | None, *, is_last: bool) -> None:
    number = _month_of(entry)
    if number in page.months:
        _read_second_copy(page, entry, number, stop)
        return
    month = _add_month(page, entry, number, shows_features=True)
    # A narrative that runs to the end of the text may be cut, however it ends.
    if month and stop is not None:
        may_hide = is_last and not _spans_lines(page)
        month.narrative = take_prose(page, _prose_start(entry), stop, may_hide_a_section=may_hide)


def _prose_start(entry: Entry) -> int:
    return entry.end() + entry.string.startswith("\n", entry.end())


def _spans_lines(page: Page) -> bool:
    return any("\n" in (month.narrative or "") for month in page.months.values())


def _month_of(entry: Entry) -> int:
    if entry["month"]:
        return month_of(entry["month"], entry["year"])
    day, name = sorted(re.findall(r"\w+", entry["date"]))
    # West of Greenwich, a browser prints the first of a month as the day before.
    return month_of(name, entry["of"]) + (int(day) >= 28)


def _add_month(page: Page, entry: Entry, number: int, *, shows_features: bool) -> Month | None:
    position = entry.start("commits")
    if not is_possible(number):
        page.drop(position, "out_of_range", f"The month {spell(number)} is not possible")
        return None
    commits = page.number(entry["commits"], position, "A month's commits")
    features = page.number(entry["features"] or "0", position, "A month's features")
    page.months[number] = Month(commits, features if shows_features else None)
    return page.months[number]


def _read_second_copy(page: Page, entry: Entry, number: int, stop: int | None) -> None:
    """The hoisted rendering prints every month twice, and every other one's heading last."""
    month, text = page.months[number], page.text
    counts = entry["commits"], entry["features"] or "0"
    first_counts = month.commits, month.features
    if all(map(str.isdecimal, counts)) and tuple(map(int, counts)) != first_counts:
        message = f"{spell(number)} is printed twice with different counts. The first was kept."
        page.note(entry.start("commits"), "months_differ", message)
    if month.narrative and text.startswith(month.narrative, start := _prose_start(entry)):
        end = start + len(month.narrative)
        page.passages.append((start, month.narrative))
        if stop is not None and end < stop:
            heading = "\n" + spell(number)
            page.skip_unknown(end + len(heading) * text.startswith(heading, end), stop)


def _find_cut_entry(page: Page, start: int) -> Entry | None:
    entry = _CUT_ENTRY.search(page.text, max(start, len(page.text) - 160))
    if entry and (_CUT_DATE.fullmatch(entry["rest"]) or _CUT_FEATURES.fullmatch(entry["rest"])):
        return entry
    return None


def _read_cut_entry(page: Page, entry: Entry) -> None:
    """The text stops between a month's count and the end of its date."""
    number = month_of(entry["month"], entry["year"])
    if number not in page.months:
        is_whole = bool(_CUT_DATE.fullmatch(entry["rest"])) or entry[0].endswith("Features")
        _add_month(page, entry, number, shows_features=is_whole)
