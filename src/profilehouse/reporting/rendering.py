"""Turns a page's figures into HTML, in which users' text stays text."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from profilehouse.escaping import inert
from profilehouse.queries.contents import Contents
from profilehouse.wording import duration

UNKNOWN = "unknown"

# What every template can call, each after those that it calls itself.
_MACROS = {
    "ui": "parts.html",
    "charts": "charts.html",
    "git": "person_git.html",
    "forge": "reviews.html",
}
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # Whatever the locale.


class Page(NamedTuple):
    file: str
    template: str
    figures: dict[str, Any]


class Renderer:
    def __init__(self, contents: Contents, narrowed_to: dict[str, list[str]]) -> None:
        self._environment = Environment(
            loader=PackageLoader("profilehouse.reporting"),
            autoescape=True,
            undefined=StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        filters: tuple[Any, ...] = (
            number,
            percent,
            month,
            span,
            day,
            counted,
            initials,
            duration,
            prose,
            zip,
        )
        filters += (column, rows)
        self._environment.filters |= {function.__name__: function for function in filters}
        self._environment.globals |= vars(contents) | {
            "narrowed_to": narrowed_to,
            "commits_href": commits_href,
            "requests_path": requests_path,
            "cached": lru_cache(maxsize=20_000, typed=True),
            "frame": cache(self._frame),
            "team_ids": {team: number for number, team in enumerate(contents.teams, 1)},
        }
        # Importing them in each of thousands of pages would take longer.
        for name, template in _MACROS.items():
            self._environment.globals[name] = self._environment.get_template(template).module

    def _frame(self, template: str, **figures: object) -> Markup:
        """A part that thousands of pages share."""
        return Markup(self._environment.get_template(template).render(figures))

    def __call__(self, page: Page) -> tuple[str, bytes]:
        root = "../" * page.file.count("/")
        template = self._environment.get_template(page.template)
        return page.file, inert(template.render(page.figures, root=root)).encode()


def commits_href(root: str, **asked: object) -> str:
    """The list of the commits that fit, as commits.js reads it."""
    fields = (f"{name}={quote(str(value))}" for name, value in asked.items())
    return f"{root}commits.html?{'&'.join(fields)}"


def requests_path(url: str | None) -> str:
    """Off GitHub, a number in a subject may be an issue's. Gitea passes a pull request's on."""
    return "/pull/" if url and url.startswith("https://github.com/") else "/issues/"


def prose(text: str) -> Markup:
    """Backticks mark code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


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
    letters = [found[0] for word in name.split() if (found := re.search(r"[^\W\d_]", word))]
    return "".join(letters[:1] + letters[1:][-1:]).upper() or "·"
