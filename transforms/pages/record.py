"""What one page shows whole. Whatever it does not is None."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_ISSUES = 100
# Far above any real figure, and low enough that no sum or percentage of them can overflow.
MOST_COUNT, MOST_LINES = 10**7, 10**12

# A figure, loosely: what cannot be read as a number must still be recognized as a label's value.
NUMBER = r"[-−–+]?\d(?:[\d,.'’]| (?=\d{3})){0,40}+(?:[kKM]\b)?+"
_WHOLE_NUMBER = re.compile(r"([-−–+]?)(\d{1,18}|\d{1,3}(?:[,.'’ ]\d{3}){1,5})")


class NotAProfileError(Exception):
    """The text cannot be loaded. The message gives the cause and the next step."""


class Span(NamedTuple):
    start: int
    end: int


class Issue(NamedTuple):
    line: int | None
    code: str
    message: str


@dataclass(slots=True)
class Month:
    commits: int | None
    features: int | None
    narrative: str | None = None


@dataclass(slots=True)
class Listing:
    """A glued list of skills or languages, and its items once it is split."""

    text: str
    position: int
    items: tuple[str, ...] | None = None


@dataclass(slots=True)
class Card:
    repo: str
    position: int
    first_month: int | None = None
    last_month: int | None = None
    active_months: int | None = None
    languages: Listing | None = None
    skills: Listing | None = None


@dataclass(slots=True)
class Page:
    text: str
    name: str = ""
    summary: str | None = None
    opening: str = ""  # From the name to the commit total: equal in a page and its cut copies.
    figures: dict[str, int | None] = field(default_factory=dict)
    organization: str | None = None
    members: list[str] | None = None
    months: dict[int, Month] = field(default_factory=dict)  # By months since year 0.
    scores: dict[str, float | None] = field(default_factory=dict)
    languages: Listing | None = None
    skills: Listing | None = None
    cards: list[Card] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    has_all_months: bool = False
    has_all_repos: bool = False
    cut: str | None = None  # How the text shows that it is cut.
    passages: list[tuple[int, str]] = field(default_factory=list)  # Prose, and where it starts.
    positions: dict[str, int] = field(default_factory=dict)  # Where each figure stands.
    issues: list[Issue] = field(default_factory=list)
    # Where the sections lie, for the steps that follow the one that finds them.
    head_end: int = 0
    has_history: bool = False
    tail: dict[str, Span] = field(default_factory=dict)
    cut_prose: str = ""
    _notes: int = 0

    def note(self, position: int | None, code: str, message: str) -> None:
        self._notes += 1
        if self._notes <= MOST_ISSUES:
            line = None if position is None else self.text.count("\n", 0, position + 1) + 1
            if (issue := Issue(line, code, message)) not in self.issues:
                self.issues.append(issue)

    def skip_unknown(self, start: int, end: int) -> None:
        """Note text that fits no label, unless it is the last line and may be a cut one."""
        while start < end and self.text[start] in " \n":
            start += 1
        if start < end and (line_end := self.text.find("\n", start)) >= 0:
            heading = self.text[start : min(line_end, start + 60)]
            self.note(start, "unknown_section", f'"{heading}" is no known section. It was skipped.')

    def number(
        self, written: str, position: int, what: str, least: int = 0, most: int = MOST_COUNT
    ) -> int | None:
        if len(written) < 10 and written.isdecimal():
            value = int(written)
        elif match := _WHOLE_NUMBER.fullmatch(written):
            value = int(re.sub(r"\D", "", match[2])) * (1 if match[1] in "+" else -1)
        else:
            self.drop(position, "unreadable_value", f'{what} "{written[:30]}" is no whole number')
            return None
        if least <= value <= most:
            return value
        self.drop(position, "out_of_range", f'{what} "{written}" is not from {least} to {most:,}')
        return None

    def drop(self, position: int, code: str, cause: str) -> None:
        self.note(position, code, f"{cause}. It was left empty; the rest of the page loaded.")
