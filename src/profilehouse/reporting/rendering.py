"""Turns a page's figures into HTML, in which users' text stays text."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from profilehouse.escaping import inert
from profilehouse.queries.contents import Contents
from profilehouse.reporting import fragments, sentences
from profilehouse.wording import duration

# What every template can call, each after those that it calls itself.
_MACROS = {
    "ui": "parts.html",
    "charts": "charts.html",
    "git": "person_git.html",
    "forge": "reviews.html",
}
_USUAL = bytes(range(0x20, 0x7F)) + b"\n"
_FILTERS: tuple[Any, ...] = (
    *(fragments.number, fragments.percent, fragments.counted, fragments.initials, duration),
    *(fragments.month, fragments.span, fragments.day, sentences.prose),
    *(fragments.column, fragments.rows, fragments.skill_tables, zip),
)
_FUNCTIONS: tuple[Any, ...] = (
    *(fragments.commits_href, fragments.search_href, fragments.requests_path),
    *(sentences.behind, sentences.told, sentences.narratives, sentences.page_narratives),
)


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
        self._environment.filters |= {one.__name__: one for one in _FILTERS}
        self._environment.globals |= vars(contents) | {
            "narrowed_to": narrowed_to,
            **{one.__name__: one for one in _FUNCTIONS},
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
        html = template.render(page.figures, root=root)
        # Looking only at the few unusual characters is far quicker.
        unusual = html.encode().translate(None, _USUAL).decode()
        return page.file, (html if inert(unusual) == unusual else inert(html)).encode()
