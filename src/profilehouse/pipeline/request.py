"""What a run is asked to do, and what it reports."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from profilehouse.warehouse.connection import Connection

DEFAULT_INBOX = "data/raw"
DEFAULT_MEMORY_MB = 2500
DEFAULT_WAIT_SECONDS = 30.0
LOCAL_CLUSTER = "local"


class Progress:
    """Hears how a run is going. This one tells nobody."""

    def tell(self, message: str) -> None:
        """Something that the user should know now."""

    def begin(self, activity: str, total: int | None = None) -> None:
        """A stage starts. `total` is its number of batches, if it has any."""

    def advance(self) -> None:
        """A batch is done."""


@dataclass(frozen=True)
class Request:
    warehouse: Path
    sources: tuple[str, ...] = ()
    command: str = "run"
    captured_at: datetime | None = None
    words_file: Path | None = None
    workers: int | None = None
    memory_mb: int = DEFAULT_MEMORY_MB
    wait_seconds: float = DEFAULT_WAIT_SECONDS
    dask: str | None = None  # A scheduler's address, or LOCAL_CLUSTER.
    staging: str | None = None
    repos: tuple[str, ...] = ()  # Paths and addresses. An address can hold credentials.
    git_list: Path | None = None  # A file that lists more of them. It is read at each run.
    allow_empty: bool = False  # A schedule starts before the first file arrives.
    decide: Callable[[Connection], None] | None = None  # Records a user's decision in the draft.
    progress: Progress = field(default_factory=Progress)

    @property
    def worker_count(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or cores or 1

    @property
    def worker_memory_mb(self) -> int:
        """A cluster's workers do not share this machine's memory."""
        sharing = 1 if self.dask and self.dask != LOCAL_CLUSTER else self.worker_count
        return max(self.memory_mb // sharing, 1)


@dataclass(frozen=True)
class RunSummary:
    """The statuses count the files that this run read. `run_id` is None if nothing was new."""

    warehouse: Path
    ran: str
    run_id: int | None = None
    files: int = 0
    loaded: int = 0
    partial: int = 0
    duplicate: int = 0
    rejected: int = 0
    forgotten: int = 0
    new_captures: int = 0
    new_contributors: int = 0
    unchanged: int = 0
    unchanged_rejected: int = 0
    contributors: int = 0
    seconds: float = 0.0
    rejections: tuple[str, ...] = ()  # The first few reasons. They hold paths.
    repos: int = 0  # Repositories whose reading changed.
    unchanged_repos: int = 0
    new_commits: int = 0
    repo_errors: tuple[str, ...] = ()

    @property
    def has_rejections(self) -> bool:
        return self.rejected + self.unchanged_rejected > 0

    @property
    def is_all_rejected(self) -> bool:
        return 0 < self.rejected + self.unchanged_rejected == self.files + self.unchanged
