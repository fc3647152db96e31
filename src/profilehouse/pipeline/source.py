"""What a source of facts is. pipeline/sources.py lists them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from profilehouse.pipeline.request import Request
from profilehouse.pipeline.runner import Runner
from profilehouse.schemas.columns import Table
from profilehouse.sources.files.files import SourceFile
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.write_lock import WriteLock


@dataclass
class Staged:
    """What a source has found, as validated Parquet files."""

    folders: list[Path] = field(default_factory=list)
    has_news: bool = False  # If no source has any, nothing is loaded or published.
    counts: dict[str, int] = field(default_factory=dict)  # By their names in RunSummary.
    unloaded_counts: dict[str, int] = field(default_factory=dict)  # Those that differ then.
    errors: list[str] = field(default_factory=list)  # Each has cost one repository.


@dataclass(frozen=True)
class Run:
    """A run, as one source sees it."""

    request: Request
    runner: Runner
    lock: WriteLock
    stored: Connection | None  # The warehouse before this run, in the newest format. To read only.
    run_id: int
    words: str  # The text of the user's words file.
    derives_again: bool = False  # The source's derived tables start empty.
    files: Sequence[SourceFile] = ()  # Its share of the files that the user named.
    staged: dict[str, Staged] = field(default_factory=dict)  # By the name of each earlier source.


def _no_files(files: list[SourceFile]) -> list[SourceFile]:
    return []


@dataclass(frozen=True)
class Source:
    name: str
    # The files, as patterns within the package, whose change makes it derive everything again.
    code: tuple[str, ...]
    derived: tuple[Table, ...]  # Its tables in `_parsed`.
    # Extracts, derives and validates what is new, in tasks that cores or Dask can share.
    stage: Callable[[Run], Staged]
    load: Callable[[Run, Connection, Staged], None]
    # Takes forgotten people out, and says whether text may have gone. It is told if somebody was
    # erased in this very run, who may then be in all that it keeps, and not only in what is new.
    erase: Callable[[Run, Connection, Erasures, bool], bool]
    takes: Callable[[list[SourceFile]], list[SourceFile]] = _no_files
