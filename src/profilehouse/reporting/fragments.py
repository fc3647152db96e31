"""What templates call to write figures and addresses."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from profilehouse.queries.git_work import GitSkill

UNKNOWN = "unknown"

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # Whatever the locale.
_LETTER = re.compile(r"[^\W\d_]")
_SKILL_TABLES = {"language": "Language", "work": "Kind of work"}
_quoted = lru_cache(maxsize=20_000)(quote)


def commits_href(root: str, **asked: object) -> str:
    """The list of the commits that fit, as commits.js reads it."""
    return f"{root}commits.html?{_query(asked)}"


def search_href(root: str, **asked: object) -> str:
    return f"{root}people.html?{_query(asked)}"


def _query(asked: dict[str, object]) -> str:
    return "&".join([f"{name}={_quoted(str(value))}" for name, value in asked.items()])


def requests_path(url: str | None) -> str:
    """Off GitHub, a number in a subject may be an issue's. Gitea passes a pull request's on."""
    return "/pull/" if url and url.startswith("https://github.com/") else "/issues/"


def skill_tables(skills: list[GitSkill]) -> list[tuple[str, list[GitSkill]]]:
    """Under their headings, each with the most commits first."""
    tables: dict[str, list[GitSkill]] = {"Speciality": [], "Language": [], "Kind of work": []}
    for skill in sorted(skills, key=lambda skill: -skill.commits):
        tables[_SKILL_TABLES.get(skill.category or "", "Speciality")].append(skill)
    return [table for table in tables.items() if table[1]]


def column(records: Iterable[object], name: str) -> list[object]:
    """Far quicker than the filter `map`, which tries each record as a dictionary first."""
    return [getattr(record, name) for record in records]


def rows(months: Iterable[Any], *figures: str | None) -> Markup:
    """A chart's table, in one step, because a report has a million such cells."""
    names = [name for name in figures if name]
    lines = (
        f"<tr><th>{month(row.month)}</th>"
        + "".join([f"<td>{number(getattr(row, name))}</td>" for name in names])
        + "</tr>"
        for row in months
    )
    return Markup("\n".join(lines))


@lru_cache(maxsize=20_000)
def number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return f"{int(value):,}" if value == int(value) else f"{value:,.1f}"


def percent(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return "<0.1%" if 0 < value < 0.05 else f"{value:.1f}%"


@cache
def month(value: date | None) -> str:
    return UNKNOWN if value is None else f"{_MONTHS[value.month - 1]} {value.year}"


def span(first: date | None, last: date | None) -> str:
    return month(first) if first == last else f"{month(first)} – {month(last)}"


def day(value: date) -> str:
    return f"{value.day} {month(value)}"


def counted(value: int | None, thing: str, plural: str | None = None) -> str:
    return f"{number(value)} {thing if value == 1 else plural or thing + 's'}"


def initials(name: str) -> str:
    letters = [found[0] for word in name.split() if (found := _LETTER.search(word))]
    return "".join(letters[:1] + letters[1:][-1:]).upper() or "·"
