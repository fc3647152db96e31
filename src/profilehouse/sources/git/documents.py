"""Assemble each person's profile in the published format (docs/git.md)."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from profilehouse.sources.git.addresses import is_ai_tool
from profilehouse.sources.git.commits import Commit, Contact
from profilehouse.sources.git.kinds import kind_of
from profilehouse.sources.git.measures import Measure
from profilehouse.sources.git.people import Person, human_coauthors
from profilehouse.sources.git.text import digest, storable_subject

Document = dict[str, Any]

FORMAT = {"format": "profilehouse-git-profile", "version": 1}
_SUBJECTS_A_MONTH = 3
_FAULTS = {
    "bad_date": "an impossible author date, so no month",
    "bad_zone": "a broken zone offset, so the month is by UTC",
    "bad_encoding": "text that is not UTF-8, read as Windows-1252",
    "unknown_lines": "unknown lines, because this shallow or partial clone lacks the files",
}
_PLACEHOLDER_NOTE = {
    "code": "placeholder_address",
    "message": "The address is a shared placeholder, so it joins nobody in other repositories.",
}
# What a backport adds to a subject: "[1.x] Fix the parser (#12)".
_BACKPORT_LABELS = re.compile(r"^(?:\[[^\]]*\] *)+|(?: \(#\d+\))+$")


class Entry(NamedTuple):
    """A commit with all that is known of it."""

    key: str
    commit: Commit
    measure: Measure

    @property
    def month(self) -> str | None:
        return self.commit.day.isoformat()[:7] if self.commit.day else None

    @property
    def size(self) -> int:
        return (self.measure.lines_added or 0) + (self.measure.lines_deleted or 0)

    @property
    def faults(self) -> tuple[str, ...]:
        return self.commit.faults + (("unknown_lines",) if self.measure.lines_added is None else ())


def keyed(commits: Sequence[Commit], measures: Mapping[str, Measure]) -> Iterator[Entry]:
    """Key each commit by what a cherry-pick keeps. Repeats in one history are numbered."""
    seen: Counter[str] = Counter()
    for commit in commits:
        measure = measures[commit.id]
        subject = _BACKPORT_LABELS.sub("", commit.subject)
        kept = digest(commit.author.address.lower(), commit.timestamp, subject, measure.files_key)
        seen[kept] += 1
        yield Entry(digest(kept, str(seen[kept]), length=16), commit, measure)


def profiles_of(entries: Sequence[Entry], people: Mapping[Contact, Person]) -> list[Document]:
    credits: dict[Person, list[tuple[str, Entry]]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: (entry.month or "", entry.key)):
        author = people[entry.commit.author]
        credits[author].append(("author", entry))
        for coauthor in {people[each] for each in human_coauthors(entry.commit)} - {author}:
            credits[coauthor].append(("coauthor", entry))
    return [_profile(person, credited) for person, credited in credits.items()]


def notes_on(entries: Sequence[Entry]) -> list[dict[str, str]]:
    counts = Counter(fault for entry in entries for fault in entry.faults)
    return [
        {"code": code, "message": f"{commits_have(counts[code])} {fault}."}
        for code, fault in _FAULTS.items()
        if counts[code]
    ]


def commits_have(count: int) -> str:
    return "1 commit has" if count == 1 else f"{count:,} commits have"


def _profile(person: Person, credited: list[tuple[str, Entry]]) -> Document:
    quoted = _largest_of_each_month([entry for role, entry in credited if role == "author"])
    notes = notes_on([entry for _, entry in credited])
    return {
        "name": person.name,
        "address_keys": list(person.address_keys),
        "organization": person.organization,
        "is_bot": person.is_bot,
        "commits": [_commit(role, entry, entry.key in quoted) for role, entry in credited],
        "notes": [*notes, _PLACEHOLDER_NOTE] if person.has_placeholder else notes,
    }


def _largest_of_each_month(entries: list[Entry]) -> set[str]:
    months = defaultdict(list)
    for entry in entries:
        if entry.month:
            months[entry.month].append((entry.size, entry.key))
    return {key for sizes in months.values() for _, key in heapq.nlargest(_SUBJECTS_A_MONTH, sizes)}


def _commit(role: str, entry: Entry, is_quoted: bool) -> Document:
    return {
        "key": entry.key,
        "role": role,
        "month": entry.month,
        "kind": kind_of(entry.commit.subject),
        "lines_added": entry.measure.lines_added,
        "lines_deleted": entry.measure.lines_deleted,
        "is_ai_assisted": any(map(is_ai_tool, entry.commit.coauthors)),
        "languages": list(entry.measure.languages),
        "skills": list(entry.measure.skills),
        "subject": (storable_subject(entry.commit.subject) or None) if is_quoted else None,
    }
