"""The rows that parsed commits give to a reading."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from profilehouse.sources.git.commits import Commit, Contact
from profilehouse.sources.git.file_changes import UNLISTED, Listing
from profilehouse.sources.git.identities import identity_key
from profilehouse.sources.git.text import digest
from profilehouse.transforms.rows import Row

# What a backport adds to a subject: "[1.x] Fix the parser (#12)".
_BACKPORT_LABELS = re.compile(r"^(?:\[[^\]]*\] *)+|(?: \(#\d+\))+$")


def commit_rows(commits: list[Commit], listings: Mapping[str, Listing]) -> Iterator[Row]:
    seen: Counter[str] = Counter()
    for commit in commits:
        listing, is_merge = listings.get(commit.id, UNLISTED), len(commit.parents) > 1
        yield {
            "sha": commit.id,
            "is_merge": is_merge,
            "commit_key": None if is_merge else _commit_key(commit, listing, seen),
            "files_key": listing.files_key or None,
            "authored_at": commit.authored_at,
            "day": commit.day,
            "committed_at": commit.committed_at,
            "message": commit.message,
            "has_all_changes": listing.has_all_changes,
            "faults": [*commit.faults, *([] if listing.has_all_changes else ["unknown_lines"])],
        }


def _commit_key(commit: Commit, listing: Listing, seen: Counter[str]) -> str:
    """A hash of what a cherry-pick keeps. Repeats in one history are numbered."""
    subject = _BACKPORT_LABELS.sub("", commit.subject)
    author = commit.author
    kept = digest(author.contact.address.lower(), author.timestamp, subject, listing.files_key)
    seen[kept] += 1
    return digest(kept, str(seen[kept]), length=16)


def people_rows(commits: list[Commit], contacts: Iterable[Contact]) -> Iterator[Row]:
    keys = {contact: identity_key(contact) for contact in contacts}
    for commit in commits:
        credits = dict.fromkeys((credit, keys[who]) for credit, who in commit.people)
        for position, (credit, key) in enumerate(credits):
            yield {"sha": commit.id, "identity_key": key, "credit": credit, "position": position}
