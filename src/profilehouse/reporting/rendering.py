"""Turns a page's figures into HTML, in which users' text stays text."""

import re
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from profilehouse.escaping import inert
from profilehouse.queries.contents import Contents

UNKNOWN = "unknown"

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
        filters = (number, percent, month, span, day, counted, initials, zip)
        self._environment.filters |= {function.__name__: function for function in filters}
        self._environment.globals |= vars(contents) | {
            "narrowed_to": narrowed_to,
            "commits_href": commits_href,
            "team_ids": {team: number for number, team in enumerate(contents.teams, 1)},
        }

    def __call__(self, page: Page) -> tuple[str, bytes]:
        root = "../" * page.file.count("/")
        template = self._environment.get_template(page.template)
        return page.file, inert(template.render(page.figures, root=root)).encode()


def commits_href(root: str, **asked: object) -> str:
    """The list of the commits that fit, as commits.js reads it."""
    fields = (f"{name}={quote(str(value))}" for name, value in asked.items())
    return f"{root}commits.html?{'&'.join(fields)}"


def number(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return f"{value:,.0f}" if value == int(value) else f"{value:,.1f}"


def percent(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return "<0.1%" if 0 < value < 0.05 else f"{value:.1f}%"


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
