"""Extract a reading from a clone."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from functools import partial

import polars as pl

from profilehouse.schemas.git import reading as tables
from profilehouse.schemas.git.owners import OWNERS
from profilehouse.schemas.git.tags import TAGS
from profilehouse.schemas.validation import polars_schema
from profilehouse.sources.git.branches import Branch
from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commit_rows import commit_rows, people_rows
from profilehouse.sources.git.commits import Commit, Contact, read_parents
from profilehouse.sources.git.digests import reading_digest
from profilehouse.sources.git.file_changes import BLOB_DIGITS, Listing, Parents, read_file_changes
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.head import ignored_revisions, linguist_attributes, missing_settings
from profilehouse.sources.git.identities import identities_of
from profilehouse.sources.git.mailmap import Mailmap, read_mailmap
from profilehouse.sources.git.manifests import dependencies_in, is_manifest
from profilehouse.sources.git.owners import read_owners
from profilehouse.sources.git.registry import Repository
from profilehouse.sources.git.reuse import (
    parse_the_rest,
    people_digest,
    reusable_commits,
    settled_commits,
)
from profilehouse.sources.git.tags import read_tags
from profilehouse.sources.git.text import storable_path
from profilehouse.sources.git.trees import Version, files_at
from profilehouse.transforms.git.derivation import Reading, empty
from profilehouse.transforms.git.frames import frame_of, in_order
from profilehouse.transforms.rows import Row

# Is told a repository's name, the commits whose changes are read so far, and the number to read.
Progress = Callable[[str, int, int], None]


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
    store, mailmap = clone.store, read_mailmap(clone, branch)
    earlier = earlier or {table.name: empty(table) for table in tables.READING_TABLES}
    with ThreadPoolExecutor(1) as thread:
        walk = thread.submit(read_parents, store, branch.head)  # Slow in a long history.
        settled = settled_commits(earlier, mailmap.text, repository.key)
        files = files_at(store, branch.head)
        tags, rules = read_tags(clone, since, until), read_owners(clone, files)
        file_rows = frame_of(tables.FILES, _file_rows(store, files))
        ignored, missing_files = ignored_revisions(store, files), missing_settings(store, files)
    all_parents = walk.result()
    settled = settled.filter(pl.col("day").is_between(since or date.min, until or date.max))
    settled, parsed = parse_the_rest(store, all_parents, settled)
    commits = [commit for commit in parsed if _is_in_range(commit, since, until)]
    in_range = {*settled["sha"], *(commit.id for commit in commits)}
    parents = {sha: own for sha, own in all_parents.items() if sha in in_range}
    position = pl.col("sha").replace_strict(list(parents), range(len(parents))).cast(pl.Int32)

    # A commit whose parent is cut off would seem to have added the whole tree.
    cut_off = {
        each.id: each.parents for each in parsed if each.parents and not all_parents[each.id]
    }
    whole = {sha: own for sha, own in parents.items() if sha not in cut_off}
    tell = partial(progress, repository.name) if progress else lambda *_: None
    listings, changes = _changes(store, whole, commits, earlier, tell)
    named = [who for each in (tags, rules) for item in each for who in item.people]
    people, identities = _people(commits, named, settled, earlier, mailmap, repository.key)
    paths = pl.concat([changes["path"], file_rows["path"]]).unique()
    heading = {
        "version": tables.READING_VERSION,
        "repo": repository.name,
        "repo_key": repository.key,
        "read_at": datetime.now(UTC).replace(tzinfo=None),
        "digest": reading_digest(clone, branch, repository, mailmap, since=since, until=until),
        "people_digest": people_digest(identities, mailmap.text, repository.key),
        "head": branch.head,
        "is_shallow": bool(cut_off),
        "since": since,
        "until": until,
        "undated_commits": sum(each.day is None and len(each.parents) < 2 for each in parsed),
        "missing_files": missing_files,
        "clone_key": repository.clone_key,
        "former_heads": [head for head in repository.former_heads if head not in all_parents],
        "remote_head": branch.remote_head,
        "url": clone.url,
    }
    is_ignored = pl.col("sha").is_in(list(ignored))
    rows = pl.concat([settled, frame_of(tables.COMMITS, commit_rows(commits, listings))])
    rows = rows.with_columns(position=position, is_ignored_revision=is_ignored)
    reading = {
        "repository": frame_of(tables.REPOSITORY, [heading]),
        "commits": rows,
        "parents": _parents_frame(
            parents | {sha: cut_off[sha] for sha in cut_off.keys() & parents}
        ),
        "identities": identities,
        "commit_people": people,
        "file_changes": changes,
        "files": file_rows,
        "attributes": frame_of(tables.ATTRIBUTES, linguist_attributes(store, files, paths)),
        "tags": frame_of(TAGS, (tag.row() for tag in tags)),
        "owners": frame_of(OWNERS, (row for rule in rules for row in rule.rows())),
    }
    return in_order(reading)


def _is_in_range(commit: Commit, since: date | None, until: date | None) -> bool:
    if commit.day is None:
        return not (since or until)
    return (since or date.min) <= commit.day <= (until or date.max)


def _changes(
    store: Git,
    parents: Parents,
    commits: list[Commit],
    earlier: Reading,
    progress: Callable[[int, int], None],
) -> tuple[dict[str, Listing], pl.DataFrame]:
    """The listings of the parsed `commits`, and the changes of all that are in `parents`."""
    known = reusable_commits(earlier).filter(pl.col("sha").is_in(list(parents)))
    parsed = known.filter(pl.col("sha").is_in([commit.id for commit in commits]))
    listings = {sha: Listing(key, True) for sha, key in parsed.select("sha", "files_key").rows()}
    unread = [each.id for each in commits if each.id in parents and each.id not in listings]
    new = {sha: parents[sha] for sha in reversed(unread)}
    frames = [earlier["file_changes"].filter(pl.col("sha").is_in(known["sha"].implode()))]
    for batch, frame in read_file_changes(store, new):
        listings |= batch
        frames.append(frame)
        progress(len(listings) - parsed.height, len(new))
    return listings, pl.concat(frames)


def _people(
    commits: list[Commit],
    named: list[Contact],
    settled: pl.DataFrame,
    earlier: Reading,
    mailmap: Mailmap,
    repo_key: str,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables commit_people and identities. `named` are the people outside the commits."""
    contacts = dict.fromkeys(who for commit in commits for _, who in commit.people)
    people = earlier["commit_people"].join(settled, on="sha", how="semi")
    identities = earlier["identities"].join(people, on="identity_key", how="semi")
    identities = pl.concat([identities_of([*contacts, *named], mailmap, repo_key), identities])
    return (
        pl.concat([people, frame_of(tables.COMMIT_PEOPLE, people_rows(commits, contacts))]),
        identities.unique("identity_key", keep="first"),
    )


def _parents_frame(parents: Parents) -> pl.DataFrame:
    columns = {
        "sha": [sha for sha, own in parents.items() for _ in own],
        "parent_number": [number for own in parents.values() for number in range(len(own))],
        "parent_sha": [parent for own in parents.values() for parent in own],
    }
    return pl.DataFrame(columns, polars_schema(tables.PARENTS))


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
