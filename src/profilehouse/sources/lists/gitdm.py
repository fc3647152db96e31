"""CNCF gitdm's developers_affiliations*.txt: a login and its addresses, then a line for each job.

aquill: ana!acme.example, aq!mail.example
    Independent until 2019-03-01
    Acme Lamps Inc. from 2019-03-01
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.roster import RosterRow
from profilehouse.sources.files.dates import DateError, read_span
from profilehouse.sources.git.identities import login_in
from profilehouse.transforms.git.domains import organization_named

_START = re.compile(r"^[^\s#].*: +\S+[!@]\S.*\n\s*[ \t]\S", re.MULTILINE)
_DAY = r"\d{4}(?:-[\d-]+)?"
_JOB = re.compile(rf"(.*?)(?: ?\bfrom ({_DAY}))?(?: ?\buntil ({_DAY}))?")


def is_gitdm(text: str) -> bool:
    return bool(_START.search("\n".join(text[:4096].splitlines())))


def read_gitdm(file: Path, label: str, text: str) -> Iterator[RosterRow]:
    person = None
    for line, written in enumerate(re.split(r"\r\n?|\n", text), 1):
        words = " ".join(written.split())
        if not words or written.startswith(("#", "```")):
            continue
        try:
            if not written[0].isspace():
                person = _person(label, line, words)
            elif person:
                organization, first_day, last_day = _job(words)
                if not (first_day and last_day and last_day < first_day):
                    yield person._replace(
                        line=line, organization=organization, first_day=first_day, last_day=last_day
                    )
        except (ProfilehouseError, DateError) as error:
            raise ProfilehouseError(f"{file}:{line}: {error} Nothing was recorded.") from None


def _person(label: str, line: int, words: str) -> RosterRow:
    """Older files start with a name. Among so many strangers it would meet namesakes."""
    login, colon, listed = words.rpartition(":")
    if not colon:
        raise ProfilehouseError('It is neither "login: addresses" nor an indented employer.')
    addresses = re.findall(r"[^\s,]+@[^\s,]+", listed.replace("!", "@"))
    logins = [login.strip("* "), *map(login_in, addresses)]
    unique = dict.fromkeys(one.lower() for one in logins if one and " " not in one)
    return RosterRow(label, line, addresses, list(unique), entry=line, is_public=True)


@lru_cache(maxsize=100_000)
def _job(words: str) -> tuple[str | None, date | None, date | None]:
    """An `until` is the next job's `from`, so it is not included."""
    company, start, end = _JOB.fullmatch(words).groups()  # type: ignore[union-attr]
    last_day = _day(end) - timedelta(days=1) if end else None
    return organization_named(company), _day(start) if start else None, last_day


@lru_cache(maxsize=10_000)
def _day(text: str) -> date:
    return read_span(text, None)[0].date()
