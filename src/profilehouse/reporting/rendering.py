"""Turns a page's figures into HTML, in which users' text stays text."""

import re
from datetime import date
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from profilehouse.escaping import inert
from profilehouse.reporting.queries import ORGANIZATION_IDS, REPO_IDS
from profilehouse.reporting.scope import Scope
from profilehouse.reporting.teams import Teams
from profilehouse.warehouse.connection import column_of, value_of

UNKNOWN = "unknown"

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # Whatever the locale.


class Page(NamedTuple):
    file: str
    template: str
    figures: dict[str, Any]


class Renderer:
    def __init__(self, scope: Scope, teams: Teams) -> None:
        connection = scope.chosen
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
        self._environment.globals |= {
            "narrowed_to": scope.labels,
            "has_pages": value_of(connection, _HAS_PAGES),
            "updated_at": value_of(connection, "select max(finished_at) from runs"),
            # Only what has a page is linked.
            "person_ids": set(column_of(connection, "select contributor_id from dim_contributor")),
            "repo_ids": set(column_of(connection, REPO_IDS)),
            "team_ids": {team: number for number, team in enumerate(teams, 1)},
            "organization_ids": dict(connection.execute(_ORGANIZATION_IDS).fetchall()),
        }

    def __call__(self, page: Page) -> tuple[str, bytes]:
        root = "../" * page.file.count("/")
        template = self._environment.get_template(page.template)
        return page.file, inert(template.render(page.figures, root=root)).encode()


_HAS_PAGES = "select count(*) > 0 from dim_contributor where source = 'page'"
_ORGANIZATION_IDS = f"select organization, organization_id from ({ORGANIZATION_IDS})"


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
