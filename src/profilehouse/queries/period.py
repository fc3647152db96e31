"""What a person did in a period, beside the period before."""

from datetime import date

from pydantic import BaseModel

from profilehouse.queries import period_sql
from profilehouse.queries.git_work import Quality
from profilehouse.queries.pieces import Piece, few_quoted, pieces_among
from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import Contributor, WorkMonth
from profilehouse.queries.sections import Record
from profilehouse.queries.within import Count, closed, within
from profilehouse.spans import Span
from profilehouse.warehouse.connection import Connection, records_of

_MOST_THEMES, _MOST_PIECES = 6, 3


class Figures(BaseModel):
    """From git. Features, fixes and lines are of their credited commits."""

    commits: int
    agent_commits: int
    features: int
    fixes: int
    lines_added: int | None
    lines_deleted: int | None
    coauthored_commits: int
    reviewed_commits: int
    reviewed_requests: int  # On a forge, whether or not they landed.
    merges: int  # The times that they merged others' work.
    releases: int
    ai_pct: float | None
    everyone_ai_pct: float | None  # Of all people, in the repositories in which they committed.


class Theme(BaseModel):
    """Each commit falls under one theme."""

    theme: str | None  # A topic, a kind of work or a folder. None for all the rest.
    commits: int
    earlier_commits: int
    pieces: list[Piece]  # The weightiest few.


class Period(BaseModel):
    person: Contributor
    span: Span
    earlier_span: Span | None
    known_until: date | None  # The warehouse's newest day, if the period goes on after it.
    themes: list[Theme]
    helped_people: list[Count]  # Whose work they reviewed or merged, the most first.
    helped_themes: list[Count]  # What that work was about.
    figures: Figures
    earlier: Figures | None
    quality: list[Quality]  # Theirs and everyone's, both of the period.
    repos: list[Count]
    months: list[WorkMonth]  # Those that the period touches, each of them whole.


def period_of(connection: Connection, contributor_id: int, span: Span) -> Period:
    span, known_until = closed(connection, span)

    def filled(query: str, days: Span = span) -> str:
        earlier = within(days.before) if days.before else "false"
        return query.format(person=contributor_id, now=within(days), earlier=earlier)

    def rows(query: str, days: Span = span) -> list[Record]:
        return records_of(connection, filled(query, days))

    (profile,) = profiles_of(connection, [contributor_id])
    pieces = pieces_among(connection, filled(period_sql.THEIRS + " and {now}"))
    first_month = span.since.replace(day=1)
    parts = {
        "person": profile.person,
        "span": span,
        "earlier_span": span.before,
        "known_until": known_until,
        "themes": _themes(rows(period_sql.THEME_COUNTS), pieces),
        "figures": rows(period_sql.FIGURES)[0],
        "earlier": span.before and rows(period_sql.FIGURES, span.before)[0],
        "quality": rows(period_sql.quality()),
        "months": [one for one in profile.history if first_month <= one.month <= span.until],
    }
    return Period.model_validate(parts | {name: rows(q) for name, q in period_sql.LISTS.items()})


def _themes(counts: list[Record], pieces: list[Piece]) -> list[Record]:
    """The largest, and then all the rest as one."""
    named = [row for row in counts if row["theme"] and row["commits"] > 1][:_MOST_THEMES]
    rest = [row for row in counts if row not in named]
    totals = {key: sum(row[key] for row in rest) for key in ("commits", "earlier_commits")}
    names = {row["theme"] for row in named}

    def pieces_of(theme: str | None) -> list[Piece]:
        own = [one for one in pieces if (one.theme if one.theme in names else None) == theme]
        return few_quoted(own, 1)[:_MOST_PIECES]

    themes = [*named, {"theme": None} | totals]
    return [row | {"pieces": pieces_of(row["theme"])} for row in themes if row["commits"]]
