"""CNCF gitdm's developers_affiliations*.txt: a login and its addresses, then a line for each job.

aquill: ana!acme.example, aq!mail.example
    Independent until 2019-03-01
    Acme Lamps Inc. from 2019-03-01
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.roster import RosterRow
from profilehouse.sources.files.dates import DateError, read_span
from profilehouse.sources.git.identities import login_in
from profilehouse.transforms.git.domains import organization_named
from profilehouse.transforms.people.hashes import letters_of

_START = re.compile(r"^[^\s#].*: +\S+[!@]\S.*\n\s*[ \t]\S", re.MULTILINE)
_ONE_DAY = timedelta(days=1)
_DISTINCTIVE = 8  # Letters of a login. Strangers' mailboxes start with a shorter one by chance.
_ALIKE = 4  # Letters in a row that two handles of one person share.
_DAY = r"\d{4}(?:-[\d-]+)?"
_DATE = re.compile(rf" ?\b(from|until) ({_DAY})(?= |$)")


def is_gitdm(text: str) -> bool:
    return bool(_START.search("\n".join(text[:4096].splitlines())))


def read_gitdm(file: Path, label: str, text: str) -> Iterator[RosterRow]:
    """Older files give only each job's end, so it starts where the one before it ended."""
    for _, entry in groupby(_jobs(file, label, text), lambda job: job.entry):
        jobs = list(entry)
        has_starts = any(job.first_day for job in jobs)
        ends = [job.last_day for job in jobs if job.last_day and not has_starts]
        for job in jobs:
            earlier = [end for end in ends if end < (job.last_day or date.max)]
            yield job._replace(first_day=max(earlier) + _ONE_DAY) if earlier else job


def without_strangers(rows: Sequence[RosterRow]) -> list[RosterRow]:
    """Entries also hold addresses from other people's commits. Those that can be told are dropped:
    the mailbox starts with another entry's login, and is like nothing else in its own."""
    entries = {(row.file, row.entry): row for row in rows if row.is_public}
    logins = {letters_of(login) for row in entries.values() for login in row.logins}
    own = {place: _own_addresses(row, logins) for place, row in entries.items()}
    return [
        row._replace(addresses=own[row.file, row.entry]) if row.is_public else row for row in rows
    ]


def _own_addresses(entry: RosterRow, logins: set[str]) -> Sequence[str]:
    if len(entry.addresses) == 1:
        return entry.addresses
    mailboxes = [letters_of(address.partition("@")[0]) for address in entry.addresses]
    handles = [*mailboxes, *map(letters_of, entry.logins)]
    return [
        address
        for address, mailbox in zip(entry.addresses, mailboxes, strict=True)
        if logins.isdisjoint(mailbox[:end] for end in range(_DISTINCTIVE, len(mailbox) + 1))
        or sum(_overlap(mailbox, handle) for handle in handles) > 1
    ]


def _overlap(one: str, other: str) -> bool:
    return any(one[at : at + _ALIKE] in other for at in range(len(one) - _ALIKE + 1))


def _jobs(file: Path, label: str, text: str) -> Iterator[RosterRow]:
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
    days = {word: _day(day) for word, day in _DATE.findall(words)}
    last_day = days["until"] - _ONE_DAY if "until" in days else None
    return organization_named(_DATE.sub("", words)), days.get("from"), last_day


@lru_cache(maxsize=10_000)
def _day(text: str) -> date:
    return read_span(text, None)[0].date()
