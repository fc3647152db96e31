"""Extract a reading from a clone."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, date, datetime

import polars as pl

from profilehouse.schemas.git import reading as tables
from profilehouse.sources.git.branches import Branch
from profilehouse.sources.git.changes import Version
from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commits import Commit, Contact, History, read_history
from profilehouse.sources.git.digests import EXTRACTOR, reading_digest
from profilehouse.sources.git.file_changes import BLOB_DIGITS, UNLISTED, Listing, read_file_changes
from profilehouse.sources.git.frames import Row, frame_of
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.head import (
    files_at,
    ignored_revisions,
    linguist_attributes,
    missing_settings,
)
from profilehouse.sources.git.identities import identities_of, identity_key
from profilehouse.sources.git.mailmap import read_mailmap
from profilehouse.sources.git.manifests import dependencies_in, is_manifest
from profilehouse.sources.git.registry import Repository
from profilehouse.sources.git.text import digest, storable_path
from profilehouse.transforms.git.derivation import Reading, empty

# Is told a repository's name, the commits whose changes are read so far, and the number to read.
Progress = Callable[[str, int, int], None]

# What a backport adds to a subject: "[1.x] Fix the parser (#12)".
_BACKPORT_LABELS = re.compile(r"^(?:\[[^\]]*\] *)+|(?: \(#\d+\))+$")


def extract(
    clone: Clone,
    branch: Branch,
    repository: Repository,
    earlier: Reading | None = None,
    *,
    since: date | None = None,
    until: date | None = None,
    progress: Progress | None = None,
) -> dict[str, pl.DataFrame]:
    """The branch's reading. `earlier` saves time, and never changes the result."""
    store = clone.store
    history = read_history(store, branch.head)
    commits = [commit for commit in history.commits if _is_in_range(commit, since, until)]
    listings, changes = _changes(store, history, commits, earlier, progress, repository.name)
    files = files_at(store, branch.head)
    paths = sorted({*changes["path"].unique(), *(storable_path(file.path) for file in files)})
    contacts = dict.fromkeys(who for commit in commits for _, who in commit.people)
    heading = {
        "version": tables.READING_VERSION,
        "repo": repository.name,
        "repo_key": repository.key,
        "read_at": datetime.now(UTC).replace(tzinfo=None),
        "digest": reading_digest(clone, branch, repository, since=since, until=until),
        "head": branch.head,
        "is_shallow": bool(history.cut_off),
        "since": since,
        "until": until,
        "undated_commits": sum(each.day is None and each.parents < 2 for each in history.commits),
        "missing_files": missing_settings(store, files),
    }
    ignored = ignored_revisions(store, files)
    return {
        "repository": frame_of(tables.REPOSITORY, [heading]),
        "commits": frame_of(tables.COMMITS, _commit_rows(commits, listings, ignored)),
        "parents": frame_of(tables.PARENTS, _parent_rows(commits, history)),
        "identities": identities_of(contacts, read_mailmap(clone, branch), repository.key),
        "commit_people": frame_of(tables.COMMIT_PEOPLE, _people_rows(commits, contacts)),
        "file_changes": changes,
        "files": frame_of(tables.FILES, _file_rows(store, files)),
        "attributes": frame_of(tables.ATTRIBUTES, linguist_attributes(store, files, paths)),
    }


def _is_in_range(commit: Commit, since: date | None, until: date | None) -> bool:
    if commit.day is None:
        return not (since or until)
    return (since or date.min) <= commit.day <= (until or date.max)


def _changes(
    store: Git,
    history: History,
    commits: list[Commit],
    earlier: Reading | None,
    progress: Progress | None,
    repo: str,
) -> tuple[dict[str, Listing], pl.DataFrame]:
    # A commit whose parent is cut off would seem to have added the whole tree.
    order = [commit.id for commit in commits if commit.id not in history.cut_off]
    listings, known = _reusable(earlier, order)
    new = {sha: history.parents[sha] for sha in reversed(order) if sha not in listings}
    frames, reused = [known], len(listings)
    for batch, frame in read_file_changes(store, new):
        listings |= batch
        frames.append(frame)
        if progress:
            progress(repo, len(listings) - reused, len(new))
    position = pl.col("sha").replace_strict(order, range(len(order)), return_dtype=pl.Int32)
    return listings, pl.concat(frames).sort(position, "path", "parent_number")


def reusable_commits(earlier: Reading | None) -> pl.DataFrame:
    """The commits whose changes need no reading again. A fetch may bring what others lacked."""
    if earlier and earlier["repository"]["digest"][0].startswith(f"{EXTRACTOR}-"):
        return earlier["commits"].filter("has_all_changes")
    return empty(tables.COMMITS)


def _reusable(earlier: Reading | None, shas: list[str]) -> tuple[dict[str, Listing], pl.DataFrame]:
    if not earlier:
        return {}, empty(tables.FILE_CHANGES)
    whole = reusable_commits(earlier).filter(pl.col("sha").is_in(shas))
    listings = {sha: Listing(key, True) for sha, key in whole.select("sha", "files_key").rows()}
    return listings, earlier["file_changes"].join(whole, on="sha", how="semi")


def _commit_rows(
    commits: list[Commit], listings: Mapping[str, Listing], ignored: set[str]
) -> Iterator[Row]:
    seen: Counter[str] = Counter()
    for position, commit in enumerate(commits):
        listing, is_merge = listings.get(commit.id, UNLISTED), commit.parents > 1
        yield {
            "sha": commit.id,
            "position": position,
            "is_merge": is_merge,
            "commit_key": None if is_merge else _commit_key(commit, listing, seen),
            "files_key": listing.files_key or None,
            "authored_at": commit.authored_at,
            "day": commit.day,
            "committed_at": commit.committed_at,
            "message": commit.message,
            "is_ignored_revision": commit.id in ignored,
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


def _parent_rows(commits: list[Commit], history: History) -> Iterator[Row]:
    for commit in commits:
        for number, parent in enumerate(history.parents[commit.id]):
            yield {"sha": commit.id, "parent_number": number, "parent_sha": parent}


def _people_rows(commits: list[Commit], contacts: Iterable[Contact]) -> Iterator[Row]:
    keys = {contact: identity_key(contact) for contact in contacts}
    for commit in commits:
        credits = dict.fromkeys((credit, keys[who]) for credit, who in commit.people)
        for position, (credit, key) in enumerate(credits):
            yield {"sha": commit.id, "identity_key": key, "credit": credit, "position": position}


def _file_rows(store: Git, files: list[Version]) -> Iterator[Row]:
    by_path = {storable_path(file.path): file for file in files}
    manifests = {path: file.blob for path, file in by_path.items() if is_manifest(path)}
    contents = dict(store.objects(manifests.values()))
    for path, file in by_path.items():
        content = contents.get(manifests.get(path, ""))
        yield {
            "path": path,
            "blob": file.blob[:BLOB_DIGITS],
            "mode": file.mode,
            "dependencies": dependencies_in(path, content) if content else [],
        }
