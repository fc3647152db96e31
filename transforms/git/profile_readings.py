"""One repository's version 1 profiles as a reading, with what they say in its derived tables.

They have no hashes, days or files. So a commit's key stands in for its hash, the first of its month
for its day, and the reading has no head, from which the star knows to show neither.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

import polars as pl

from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.identities import IDENTITIES
from profilehouse.schemas.git.reading import COMMIT_PEOPLE, COMMITS, READING_TABLES, REPOSITORY
from profilehouse.transforms.git.derivation import Derivation, empty
from profilehouse.transforms.git.domains import employer_of
from profilehouse.transforms.git.english import clause_of
from profilehouse.transforms.git.frames import frame_of
from profilehouse.transforms.git.profile_files import Record, parse_profile
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.transforms.people.name_forms import (
    NameForms,
    forgotten_names_in,
    without_namesakes,
)


class ProfileFile(NamedTuple):
    capture_id: int
    run_id: int
    identity_key: str
    is_newest: bool
    newest_at: datetime  # When its repository was last read.
    digest: str
    profile: Record


def parsed(rows: Iterable[Record]) -> list[ProfileFile]:
    return [
        ProfileFile(
            *(row["capture_id"], row["run_id"], row["content_hash"]),
            *(row["read_at"] == row["newest_at"], row["newest_at"], row["digest"]),
            parse_profile(row["skeleton"]),
        )
        for row in rows
    ]


def without_forgotten_names(rows: list[Record], erasures: Erasures) -> Iterator[tuple[Record, str]]:
    """Each file whose subjects name somebody who is forgotten, with its text as it should be."""
    profiles = [json.loads(row["skeleton"]) for row in rows]
    quoted = [one for profile in profiles for one in profile["commits"] if one.get("subject")]
    subjects = pl.Series([one["subject"] for one in quoted], dtype=pl.String)
    living = [profile["name"] for profile in profiles]
    forms = NameForms(without_namesakes(forgotten_names_in(subjects, erasures), living))
    for commit, blanked in zip(quoted, forms.blanked(subjects), strict=True):
        commit["subject"] = blanked
    for row, profile in zip(rows, profiles, strict=True):
        if profile != json.loads(row["skeleton"]):
            yield row, json.dumps(profile, ensure_ascii=False)


def captures(files: list[ProfileFile]) -> pl.DataFrame:
    rows = [(file.capture_id, file.run_id, file.identity_key) for file in files]
    return pl.DataFrame(rows, ["capture_id", "run_id", "identity_key"], orient="row")


def identities(files: list[ProfileFile]) -> pl.DataFrame:
    rows = (
        file.profile
        | {"identity_key": file.identity_key, "mailbox_word_keys": [], "is_placeholder": False}
        | {"proper_name": file.profile["name"], "proper_domain": file.profile["domain"]}
        | {"address_key": file.profile["address_keys"][0]}
        for file in files
    )
    return frame_of(IDENTITIES, rows)


def adapted(files: list[ProfileFile]) -> pl.DataFrame:
    rows = []
    for file in files:
        commits, notes = file.profile["commits"], file.profile["notes"]
        is_placeholder = any(note["code"] == "placeholder_address" for note in notes)
        authored = [one["sha"] for one in commits if one["role"] == "author" and is_placeholder]
        months = sorted({one["day"] for one in commits if one["day"]})
        rows.append((file.capture_id, file.digest, months, authored))
    types = {"months": pl.List(pl.Date), "commit_keys": pl.List(pl.String)}
    return pl.DataFrame(rows, {"capture_id": pl.Int64, "digest": pl.String} | types, orient="row")


def arrivals(files: list[ProfileFile]) -> pl.DataFrame:
    rows = [(one["sha"], file.run_id) for file in files for one in file.profile["commits"]]
    runs = pl.DataFrame(rows, {"sha": pl.String, "run_id": pl.Int32}, orient="row")
    return runs.group_by("sha").min()


def reading(files: list[ProfileFile], known: pl.DataFrame, words: str) -> Derivation:
    """`known` has the repository's identities, also those of earlier readings."""
    newest = [file for file in files if file.is_newest]
    credits = _credits(newest)
    commits = list({one["sha"]: one for one in reversed(credits)}.values())[::-1]
    heading = (newest or files)[-1].profile | {
        "version": 0,
        "read_at": files[0].newest_at,
        "digest": files[0].digest,
    }
    given = {
        "commit_kinds": commits,
        "commit_roles": credits,
        "commit_sizes": commits,
        "commit_work": [
            {"sha": one["sha"], "clause": clause.words, "worth": clause.worth}
            for one in commits
            if (clause := clause_of(one["subject"] or "")) and not clause.name
        ],
        "commit_ai": [one | {"ai_role": "assisted"} for one in commits if one["is_ai_assisted"]],
        "commit_skills": [
            {"sha": one["sha"], "skill": skill, "weight": 1.0}
            for one in commits
            for skill in dict.fromkeys(one["skills"])
        ],
        "identity_organizations": [
            {"identity_key": file.identity_key, "organization": organization}
            for file in files
            if (organization := employer_of(file.profile["domain"], file.profile["name"]))
        ],
    }
    tables = Derivation(
        {table.name: empty(table) for table in (*READING_TABLES, *derived_tables().values())}
        | {name: frame_of(derived_tables()[name], rows) for name, rows in given.items()}
        | {
            REPOSITORY.name: frame_of(REPOSITORY, [heading]),
            COMMITS.name: frame_of(COMMITS, map(_commit_row, commits, range(len(commits)))),
            COMMIT_PEOPLE.name: frame_of(COMMIT_PEOPLE, map(_person_row, credits)),
            IDENTITIES.name: known.select(IDENTITIES.names),
        },
        words,
    )
    del tables["identity_traits"]  # The one table that today's rules can derive from the files.
    bots = [file.identity_key for file in files if file.profile["is_bot"]]
    is_bot = pl.col("is_bot") | pl.col("identity_key").is_in(bots)
    tables["identity_traits"] = tables["identity_traits"].with_columns(is_bot)
    return tables


def _credits(files: list[ProfileFile]) -> list[Record]:
    """Each file's commits, the authors' first. A commit has one author."""
    entries = [
        commit | {"identity_key": file.identity_key}
        for file in sorted(files, key=lambda file: file.identity_key)
        for commit in file.profile["commits"]
    ]
    authored = {one["sha"]: one for one in entries if one["role"] == "author"}
    return [*authored.values(), *(one for one in entries if one["role"] != "author")]


def _commit_row(commit: Record, position: int) -> Record:
    unknown = {"is_merge": False, "is_ignored_revision": False, "has_all_changes": False}
    return commit | unknown | {"position": position, "commit_key": commit["sha"], "faults": []}


def _person_row(credit: Record) -> Record:
    is_author = credit["role"] == "author"
    return credit | {
        "credit": "author" if is_author else "co-authored-by",
        "position": 1 - is_author,
    }
