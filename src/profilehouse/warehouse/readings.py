"""Keeps each repository's newest reading, and stores what the transforms derive from it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from profilehouse.schemas.columns import Table
from profilehouse.schemas.git.identities import IDENTITIES
from profilehouse.schemas.git.reading import COMMIT_PEOPLE, COMMITS, READING_TABLES, REPOSITORY
from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, column_of, value_of
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import identifier, literal, parquet_files
from profilehouse.warehouse.scripts import script

if TYPE_CHECKING:
    import polars as pl

    from profilehouse.transforms.people.erasure import Erasures


def kept_readings(connection: Connection) -> dict[str, tuple[datetime, str]]:
    """The time and digest of each repository's reading. A warehouse of format 1 has none."""
    if read_settings(connection)["format_version"] == "1":
        return {}
    rows = connection.execute("select repo_key, read_at, digest from _kept.reading_repository")
    return {repo_key: (read_at, digest) for repo_key, read_at, digest in rows.fetchall()}


def new_commits(draft: Connection, run_id: int) -> int:
    return int(value_of(draft, "select count(*) from fact_commit where run_id = ?", run_id))


def load_readings(draft: Connection, folders: Sequence[Path], words: str, *, is_all: bool) -> None:
    """Derives from the new readings, or from every kept one if `is_all`."""
    repo_keys = [_keep(draft, folder) for folder in folders]
    if is_all:
        repo_keys = column_of(draft, "select repo_key from _kept.reading_repository")
    derive_readings(draft, repo_keys, words)


def _keep(draft: Connection, folder: Path) -> str:
    files = {t.name: parquet_files([folder / f"{t.name}.parquet"]) for t in READING_TABLES}
    repo_key: str = value_of(draft, f"select repo_key from {files[REPOSITORY.name]}")
    draft.execute(f"set variable repo_key = {literal(repo_key)}")
    for name, file in files.items():
        draft.execute(f"""
            create or replace temp view staged_reading_{name} as
            select getvariable('repo_key') as repo_key, columns(lambda c: c != 'repo_key')
            from {file}
        """)
    draft.execute(script("load/reading"))
    for name in files:
        draft.execute(f"""
            delete from _kept.reading_{name} where repo_key = getvariable('repo_key');
            insert into _kept.reading_{name} by name from staged_reading_{name}
        """)
    draft.execute("insert into _kept.reading_identities by name from former_identities")
    return repo_key


def derive_readings(draft: Connection, repo_keys: Sequence[str], words: str) -> None:
    """Each author, co-author and reviewer becomes a capture, as in a version 1 profile."""
    if not repo_keys:
        return
    for repo_key in sorted(repo_keys):
        _derive(draft, repo_key, words)
    put_rows(draft, "derived_repos", zip(repo_keys), repo_key="varchar")
    last_id = int(read_settings(draft)["last_capture_id"])
    draft.execute(f"set variable last_capture_id = {last_id}")
    draft.execute(script("load/reading_captures"))
    added = value_of(draft, "select count(*) from new_reading_captures")
    write_settings(draft, last_capture_id=last_id + added)
    _add_spellings(draft, words)


def redact_kept_readings(draft: Connection, erasures: Erasures) -> None:
    """Takes forgotten people out of every kept reading, and derives those again that held any."""
    from profilehouse.transforms.people.redaction import redacted

    changed = []
    for repo_key in column_of(draft, "select repo_key from _kept.reading_repository"):
        tables = (REPOSITORY, IDENTITIES, COMMIT_PEOPLE, COMMITS)
        if reading := redacted(_kept_tables(draft, repo_key, tables), erasures):
            for table in tables[1:]:
                _replace_rows(draft, f"_kept.reading_{table.name}", repo_key, reading[table.name])
            changed.append(repo_key)
    derive_readings(draft, changed, read_settings(draft).get("words", ""))


def _derive(draft: Connection, repo_key: str, words: str) -> None:
    from profilehouse.transforms.git.derivation import Derivation

    reading = _kept_tables(draft, repo_key, READING_TABLES)
    reading[COMMITS.name] = reading[COMMITS.name].sort("position")
    tables = Derivation(reading, words, lambda table: _rows(draft, "_parsed.", table, repo_key))
    for name, frame in tables.derive_all():
        _replace_rows(draft, f"_parsed.{name}", repo_key, frame)


def _kept_tables(
    draft: Connection, repo_key: str, tables: Sequence[Table]
) -> dict[str, pl.DataFrame]:
    return {table.name: _rows(draft, "_kept.reading_", table, repo_key) for table in tables}


def _rows(draft: Connection, prefix: str, table: Table, repo_key: str) -> pl.DataFrame:
    names = ", ".join(map(identifier, table.names))
    order = ", ".join(map(identifier, table.key)) or "all"
    query = f"select {names} from {prefix}{table.name} where repo_key = ? order by {order}"
    frame: pl.DataFrame = draft.sql(query, params=[repo_key]).pl()
    return frame


def _replace_rows(draft: Connection, relation: str, repo_key: str, frame: pl.DataFrame) -> None:
    draft.register("frame", frame.to_arrow())
    draft.execute(f"delete from {relation} where repo_key = ?", [repo_key])
    draft.execute(f"insert into {relation} by name select ? as repo_key, * from frame", [repo_key])
    draft.unregister("frame")


def _add_spellings(draft: Connection, words: str) -> None:
    from profilehouse.transforms.skills.vocabulary import load_vocabulary

    query = """
        select skill from _parsed.commit_skills
        union select unnest(languages) from _parsed.commit_sizes
        except select skill from _parsed.spellings
    """
    vocabulary = load_vocabulary(words)
    canonical = {skill: vocabulary.canonical(skill) for skill in column_of(draft, query)}
    rows = ((skill, name, vocabulary.is_language(name)) for skill, name in canonical.items())
    types = {"skill": "varchar", "canonical_skill": "varchar", "is_language": "boolean"}
    put_rows(draft, "new_spellings", rows, **types)
    draft.execute("insert into _parsed.spellings by name from new_spellings")
