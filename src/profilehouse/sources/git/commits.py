"""Read commit objects. They are parsed here because `git log` hides dates it cannot parse."""

import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import decode, one_line, storable_message
from profilehouse.sources.git.trailers import people_in_trailers

_AUTHOR, _COMMITTER = (
    re.compile(rb"\n%s ([^<\n]*)(?:<([^>\n]*)>?)?(.*)" % role) for role in (b"author", b"committer")
)
_PARENT = re.compile(rb"\nparent ([0-9a-f]+)")
_ENCODING = re.compile(rb"\nencoding ([\w.:-]+)$", re.MULTILINE)
_SECONDS = re.compile(r"[0-9]{1,12}")
_ZONE = re.compile(r"([+-])(0\d|1[0-4])([0-5]\d)")
_RECENT = 1_000  # Commits. Walking all of a long history takes a noticeable time.
_EPOCH = datetime(1970, 1, 1)
_DAY = 24 * 60 * 60
_START_OF_1971 = 365 * _DAY


class Contact(NamedTuple):
    name: str
    address: str


class Signature(NamedTuple):
    """An author's or a committer's line."""

    contact: Contact
    timestamp: str
    zone: str


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    people: tuple[tuple[str, Contact], ...]
    """The author, the committer and those in trailers, each after their credit."""
    author: Signature
    authored_at: datetime | None
    committed_at: datetime | None
    day: date | None
    """On the author's own calendar; None for an impossible date."""
    subject: str
    """As written, so it may hold an address."""
    message: str
    parents: tuple[str, ...]
    faults: tuple[str, ...]


def read_parents(store: Git, head: str) -> dict[str, list[str]]:
    """Each commit's parents that the clone has. A commit comes after its parents."""
    listing = store.run("rev-list", "--topo-order", "--reverse", "--parents", head, "--")
    return {ids[0]: ids[1:] for ids in map(str.split, listing.decode().splitlines())}


def read_commits(store: Git, shas: Iterable[str]) -> dict[str, Commit]:
    return {sha: parse_commit(sha, content) for sha, content in store.objects(shas)}


def root_of(store: Git, head: str, known: Mapping[str, str]) -> str:
    """The commit at which the branch's own line of history starts. Some commits' is `known`."""
    command = ("rev-list", "--first-parent")
    line = store.run(*command, f"--max-count={_RECENT}", head, "--").decode().split()
    if len(line) < _RECENT:
        return line[-1]
    root = next(filter(None, map(known.get, line)), None)
    return root or store.run(*command, "--max-parents=0", line[-1], "--").decode().strip()


def parse_commit(commit_id: str, content: bytes) -> Commit:
    header, _, body = content.partition(b"\n\n")
    encoding = found[1].decode() if (found := _ENCODING.search(header)) else None
    by, through = _fields(_AUTHOR, header), _fields(_COMMITTER, header)
    author, committer = _signature(*by, encoding), _signature(*through, encoding)
    authored_at = _moment(author.timestamp)
    day, date_faults = _own_day(authored_at, author.zone)
    message = decode(body, encoding)
    trailers = [(credit, _contact(*who)) for credit, *who in people_in_trailers(message)]
    return Commit(
        id=commit_id,
        people=(("author", author.contact), ("committer", committer.contact), *trailers),
        author=author,
        authored_at=authored_at,
        committed_at=_moment(committer.timestamp),
        day=day,
        subject=one_line(message.lstrip().partition("\n")[0][:2000]),
        message=storable_message(message),
        parents=tuple(parent.decode() for parent in _PARENT.findall(header)),
        faults=date_faults + _encoding_faults(by[0] + b" " + body, encoding),
    )


def _fields(line: re.Pattern[bytes], header: bytes) -> tuple[bytes, bytes, bytes]:
    name, address, moment = found.groups(b"") if (found := line.search(header)) else [b""] * 3
    return name, address, moment


def _signature(name: bytes, address: bytes, moment: bytes, encoding: str | None) -> Signature:
    timestamp, _, zone = decode(moment.rpartition(b">")[2]).strip().partition(" ")
    return Signature(_decoded_contact(name, address, encoding), timestamp, zone.strip())


@lru_cache(maxsize=10_000)
def _decoded_contact(name: bytes, address: bytes, encoding: str | None) -> Contact:
    return _contact(decode(name, encoding), decode(address, encoding))


@lru_cache(maxsize=10_000)
def _contact(name: str, address: str) -> Contact:
    name, address = (one_line(re.sub("[<>]", " ", text[:500])) for text in (name, address))
    return Contact(name, address)


def _moment(timestamp: str) -> datetime | None:
    seconds = int(timestamp) if _SECONDS.fullmatch(timestamp) else 0
    is_possible = _START_OF_1971 <= seconds <= time.time() + 2 * _DAY
    return _EPOCH + timedelta(seconds=seconds) if is_possible else None


def _own_day(moment: datetime | None, zone: str) -> tuple[date | None, tuple[str, ...]]:
    if moment is None:
        return None, ("bad_date",)
    if match := _ZONE.fullmatch(zone):
        minutes = int(f"{match[1]}1") * (int(match[2]) * 60 + int(match[3]))
        return (moment + timedelta(minutes=minutes)).date(), ()
    return moment.date(), ("bad_zone",)


def _encoding_faults(text: bytes, declared: str | None) -> tuple[str, ...]:
    for encoding in ("utf-8", declared or "utf-8"):
        try:
            text.decode(encoding)
        except (ValueError, LookupError):
            continue
        return ()
    return ("bad_encoding",)
