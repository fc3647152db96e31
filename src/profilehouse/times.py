"""Times as the warehouse stores them: in UTC, without a zone."""

from datetime import UTC, date, datetime, time


def now() -> datetime:
    return in_utc(datetime.now(UTC))


def in_utc(moment: datetime | date | str) -> datetime:
    """A time without a zone is taken to be UTC."""
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
