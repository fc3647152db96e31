"""A worker's job: from a clone, a folder or a kept reading to validated Parquet files."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import polars as pl

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.differences import Differences
from profilehouse.pipeline.git.records import FromClone, Outcome, RepoTask
from profilehouse.schemas.columns import DerivedTable, Table
from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.differences import ROW_HASH, ROW_HASHES
from profilehouse.schemas.git.keys import IDENTITY_KEY
from profilehouse.schemas.git.reading import READING_TABLES
from profilehouse.schemas.spellings import SPELLINGS
from profilehouse.schemas.validation import polars_schema
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.extraction import extract
from profilehouse.sources.git.grafts import without_unused_identities
from profilehouse.sources.git.reading_files import read_reading, write_reading
from profilehouse.sources.git.succession import succession
from profilehouse.sources.git.warnings import reading_warnings
from profilehouse.transforms.git.derivation import Derivation, Reading, empty
from profilehouse.transforms.git.frames import in_order
from profilehouse.transforms.people.redaction import redacted
from profilehouse.transforms.skills.vocabulary import load_vocabulary

_CAPTURES = Table("captures", (IDENTITY_KEY,))


def stage_repository(task: RepoTask, outcome: Outcome) -> None:
    kept = {table.name: _handed_over(task, table) for table in READING_TABLES}
    task.folder.mkdir(exist_ok=True)
    reading = _new_reading(task, kept, outcome) if task.origin else in_order(kept)
    if reading is None:
        return
    outcome.repo_key = repo_key = reading["repository"]["repo_key"][0]
    tables = Derivation(reading, task.words, lambda table: _handed_over(task, table))
    is_known = task.kept and ROW_HASHES in task.kept and repo_key in kept["repository"]["repo_key"]
    before = kept | _row_hashes(task) if is_known else None
    stage_tables(task.folder, tables, task.words, before, with_reading=bool(task.origin))


def stage_tables(
    folder: Path,
    tables: Derivation,
    words: str,
    before: Mapping[str, pl.DataFrame] | None = None,
    *,
    with_reading: bool,
) -> None:
    differences = Differences(folder, tables["repository"], before)
    for table, frame in tables.all_tables():
        if with_reading or isinstance(table, DerivedTable):
            differences.stage(table, frame)
    differences.write(SPELLINGS.name, _spellings(tables, words))


def _new_reading(task: RepoTask, kept: Reading, outcome: Outcome) -> Reading | None:
    """None if the origin adds nothing to the kept reading."""
    origin, earlier = task.origin, without_unused_identities(kept) if task.kept else None
    assert origin
    if isinstance(origin, Path):
        found = read_reading(origin)
    else:
        earlier = earlier or _left_beside(origin)
        found = _extracted(origin, earlier)
    reading, warning = succession(earlier, found)
    warnings = reading_warnings(reading) if isinstance(origin, FromClone) else ()
    outcome.warnings = (*filter(None, [warning]), *warnings)
    if task.kept and reading is earlier:
        return None
    reading = (task.erasures and redacted(reading, task.erasures)) or reading
    if reading is not found or isinstance(origin, Path):
        reading = in_order(reading)
    if isinstance(origin, FromClone):
        write_reading(origin.own_folder, reading, compression="lz4")
    if reading["repository"]["repo_key"][0] not in kept["repository"]["repo_key"]:
        kept = {name: frame.clear() for name, frame in kept.items()}  # It is a mere namesake.
    new = reading["commits"].join(kept["commits"], on="sha", how="anti")
    outcome.new_commits = int((~new["is_merge"]).sum())
    return _with_former_identities(reading, kept, task)


def _left_beside(origin: FromClone) -> Reading | None:
    """A run that was stopped may have left a reading."""
    with suppress(ProfilehouseError):
        return read_reading(origin.own_folder)
    return None


def _extracted(origin: FromClone, earlier: Reading | None) -> dict[str, pl.DataFrame]:
    has_details = earlier and earlier["repository"]["head"][0]
    with open_clone(origin.clone) as clone:
        reading = extract(clone, origin.branch, origin.repository, earlier if has_details else None)
    reading["repository"] = reading["repository"].with_columns(read_at=pl.lit(origin.read_at))
    return reading


def _with_former_identities(reading: Reading, kept: Reading, task: RepoTask) -> Reading:
    """Ids and decisions hang on captures, so their identities outlast a rewritten history."""
    former = kept["identities"].join(reading["identities"], on="identity_key", how="anti")
    if former.is_empty():
        return reading
    former = former.join(_handed_over(task, _CAPTURES), on="identity_key", how="semi")
    return {
        **reading,
        "identities": pl.concat([reading["identities"], former]).sort("identity_key"),
    }


def _handed_over(task: RepoTask, table: Table) -> pl.DataFrame:
    files = (task.kept or {}).get(table.name, ())
    frames = (pl.read_parquet(file.read_bytes(), columns=table.names) for file in files)
    return pl.concat([empty(table), *frames], how="vertical_relaxed")


def _row_hashes(task: RepoTask) -> dict[str, pl.DataFrame]:
    assert task.kept
    frames = [pl.read_parquet(file.read_bytes()) for file in task.kept[ROW_HASHES]]
    parts = pl.concat(frames).select("place", ROW_HASH.name).partition_by("place") if frames else []
    names = list(derived_tables())
    return {names[rows["place"][0]]: rows for rows in parts}


def _spellings(tables: Derivation, words: str) -> pl.DataFrame:
    vocabulary = load_vocabulary(words)
    languages = tables["commit_sizes"]["languages"].explode().drop_nulls()
    skills = sorted({*tables["commit_skills"]["skill"].unique(), *languages.unique()})
    canonical = {skill: vocabulary.canonical(skill) for skill in skills}
    rows = [(skill, name, vocabulary.is_language(name)) for skill, name in canonical.items()]
    return pl.DataFrame(rows, polars_schema(SPELLINGS), orient="row")
