"""Read commit objects. They are parsed here because `git log` hides dates it cannot parse."""

import re
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import decode, one_line, storable_message
from profilehouse.sources.git.trailers import people_in_trailers

_AUTHOR = re.compile(rb"^author ([^<\n]*)(?:<([^>\n]*)>?)?(.*)$", re.MULTILINE)
_COMMITTER = re.compile(rb"^committer ([^<\n]*)(?:<([^>\n]*)>?)?(.*)$", re.MULTILINE)
_ENCODING = re.compile(rb"^encoding ([\w.:-]+)$", re.MULTILINE)
# A squash merge leaves trailers in the middle of the message, where git's own parser misses them.
_COAUTHOR = re.compile(r"^[ \t]*co-authored-by[ \t]*:([^<\n]*)(?:<([^>\n]*)>)?", re.I | re.M)
_ZONE = re.compile(r"([+-])(0\d|1[0-4])([0-5]\d)")
_DAY = 24 * 60 * 60
_START_OF_1971 = 365 * _DAY


class Contact(NamedTuple):
    name: str
    address: str


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    author: Contact
    coauthors: tuple[Contact, ...]
    timestamp: str
    day: date | None
    """On the author's own calendar; None for an impossible date."""
    subject: str
    parents: int
    faults: tuple[str, ...]
    authored_at: datetime | None
    committed_at: datetime | None
    committer: Contact
    trailers: tuple[tuple[str, Contact], ...]
    message: str


@dataclass(frozen=True)
class History:
    commits: list[Commit]
    """Without merges, oldest first."""
    root: str
    cut_off: frozenset[str]
    """Commits whose parents a shallow clone lacks."""
    graph: dict[str, list[str]]
    """Each commit's parents."""
    with_merges: list[Commit]


def read_history(store: Git, head: str) -> History:
    listing = store.run("rev-list", "--topo-order", "--reverse", "--parents", head, "--")
    parents = {ids[0]: ids[1:] for ids in map(str.split, listing.decode().splitlines())}
    commits = [parse_commit(name, content) for name, content in store.objects(parents)]
    cut_off = frozenset(each.id for each in commits if each.parents and not parents[each.id])
    root = commits[-1].id
    while parents[root]:
        root = parents[root][0]
    return History([commit for commit in commits if commit.parents < 2], root, cut_off, parents, commits)


def parse_commit(commit_id: str, content: bytes) -> Commit:
    header, _, body = content.partition(b"\n\n")
    encoding = found[1].decode() if (found := _ENCODING.search(header)) else None
    name, address, moment = found.groups(b"") if (found := _AUTHOR.search(header)) else [b""] * 3
    timestamp, _, zone = decode(moment.rpartition(b">")[2]).strip().partition(" ")
    day, date_faults = _author_day(timestamp, zone.strip())
    message = decode(body, encoding)
    by = found.groups(b"") if (found := _COMMITTER.search(header)) else [b""] * 3
    return Commit(
        id=commit_id,
        author=_contact(decode(name, encoding), decode(address, encoding)),
        coauthors=tuple(_contact(*trailer) for trailer in _COAUTHOR.findall(message)),
        timestamp=timestamp,
        day=day,
        subject=one_line(message.lstrip().partition("\n")[0][:2000]),
        parents=header.count(b"\nparent "),
        faults=date_faults + _encoding_faults(name + b" " + body, encoding),
        authored_at=_moment(timestamp),
        committed_at=_moment(decode(by[2].rpartition(b">")[2]).strip().partition(" ")[0]),
        committer=_contact(decode(by[0], encoding), decode(by[1], encoding)),
        trailers=tuple((name, _contact(*who)) for name, *who in people_in_trailers(message)),
        message=storable_message(message),
    )


def _moment(timestamp: str) -> datetime | None:
    seconds = int(timestamp) if re.fullmatch(r"[0-9]{1,12}", timestamp) else 0
    if not _START_OF_1971 <= seconds <= time.time() + 2 * _DAY:
        return None
    return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)


@lru_cache(maxsize=10_000)
def _contact(name: str, address: str) -> Contact:
    name, address = (one_line(re.sub("[<>]", " ", text[:500])) for text in (name, address))
    return Contact(name, address)


def _author_day(timestamp: str, zone: str) -> tuple[date | None, tuple[str, ...]]:
    seconds = int(timestamp) if re.fullmatch(r"[0-9]{1,12}", timestamp) else 0
    if not _START_OF_1971 <= seconds <= time.time() + 2 * _DAY:
        return None, ("bad_date",)
    if match := _ZONE.fullmatch(zone):
        seconds += int(f"{match[1]}1") * (int(match[2]) * 3600 + int(match[3]) * 60)
    return datetime.fromtimestamp(seconds, UTC).date(), () if match else ("bad_zone",)


def _encoding_faults(text: bytes, declared: str | None) -> tuple[str, ...]:
    for encoding in ("utf-8", declared or "utf-8"):
        try:
            text.decode(encoding)
        except (ValueError, LookupError):
            continue
        return ()
    return ("bad_encoding",)
