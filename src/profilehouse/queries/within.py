"""What the questions about a period share."""

from datetime import date

from pydantic import BaseModel

from profilehouse.spans import Span
from profilehouse.warehouse.connection import Connection, value_of


class Count(BaseModel):
    name: str
    commits: int


def within(span: Span) -> str:
    """A condition on `day` and `month`. Work known only by its month needs all of that month."""
    return (
        f"coalesce(day, month) >= date '{span.since}' "
        f"and coalesce(day, last_day(month)) <= date '{span.until}'"
    )


def newest_day(connection: Connection) -> date | None:
    day: date | None = value_of(connection, "select max(as_of) from fact_person_status")
    return day


def closed(connection: Connection, span: Span) -> tuple[Span, date | None]:
    """An open end becomes the newest day. That day is also given if the period outlasts it."""
    newest = newest_day(connection) or span.since
    if span.until == date.max:
        span = Span(span.since, max(newest, span.since))
    return span, newest if newest < span.until else None
