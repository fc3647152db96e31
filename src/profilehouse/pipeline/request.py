"""What a run is asked to do, and what it reports."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.forge.hosts import named_hosts, owner_on_host
from profilehouse.times import in_utc
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.location import AnyPath, locate

DEFAULT_INBOX = "data/raw"
DEFAULT_MEMORY_MB = 2500
DEFAULT_WAIT_SECONDS = 30.0
LOCAL_CLUSTER = "local"
ALL_REJECTED = "Every file was rejected. `profilehouse status` says why."


class Progress:
    """Hears how a run is going. This one tells nobody."""

    def tell(self, message: str) -> None:
        """Something that the user should know now."""

    def begin(self, activity: str, total: int | None = None) -> None:
        """A stage starts. `total` is its number of parts, such as batches, if it has any."""

    def advance(self) -> None:
        """One part is done."""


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
    git_org: tuple[str, ...] = ()  # Addresses of organizations, which are listed at each run.
    exclude: tuple[str, ...] = ()  # Patterns for their repositories.
    include_forks: bool = False
    include_archived: bool = False
    forge: tuple[str, ...] = ()  # Each is KIND or KIND=ADDRESS.
    export: str | None = None  # A folder or an address.
    report: Path | None = None
    digest: Path | None = None
    endpoint: str | None = None  # Of a language model's server.
    model: str | None = None
    allow_empty: bool = False  # A schedule starts before the first file arrives.
    decide: Callable[[Connection], None] | None = None  # Records a user's decision in the draft.
    inspect: Callable[[Connection], None] | None = None  # Reads the finished draft.
    is_dry_run: bool = False  # The draft is not published.
    progress: Progress = field(default_factory=Progress)

    @property
    def names_repos(self) -> bool:
        return bool(self.repos or self.git_list or self.git_org)

    @property
    def worker_count(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or cores or 1

    @property
    def worker_memory_mb(self) -> int:
        """A cluster's workers do not share this machine's memory."""
        sharing = 1 if self.dask and self.dask != LOCAL_CLUSTER else self.worker_count
        return max(self.memory_mb // sharing, 1)


def request_for(
    sources: AnyPath | Iterable[AnyPath] | None = None,
    warehouse: AnyPath | None = None,
    repos: AnyPath | Iterable[AnyPath] | None = None,
    captured_at: datetime | date | str | None = None,
    **options: Any,
) -> Request:
    """From the arguments that the commands, `profilehouse.run` and the flow have in common."""
    options["words_file"] = options.pop("words", None) or options.get("words_file")
    paths = ("words_file", "git_list", "report", "digest")
    for names, kind in ((paths, Path), (("staging", "export"), str)):
        options |= {name: kind(os.fspath(options[name])) for name in names if options.get(name)}
    repos = _listed(repos)
    options |= {name: _listed(options.get(name) or ()) for name in ("git_org", "exclude", "forge")}
    request = Request(
        locate(warehouse),
        repos=repos,
        captured_at=None if captured_at is None else in_utc(captured_at),
        **{name: value for name, value in options.items() if value not in (None, "")},
    )
    _check_forges(request)
    _check_model(request)
    if sources is None or sources == "":
        sources = () if request.names_repos and not os.path.exists(DEFAULT_INBOX) else DEFAULT_INBOX
    return replace(request, sources=_listed(sources))


def _check_forges(request: Request) -> None:
    """Now, so that a schedule does not fail at its first run."""
    hosts = named_hosts(request.forge)
    for address in request.git_org:
        owner_on_host(address, hosts)
    if not request.git_org and (
        request.exclude or request.include_forks or request.include_archived
    ):
        raise ProfilehouseError(
            "--exclude, --include-forks and --include-archived go with --git-org."
        )
    if hosts and not request.names_repos:
        raise ProfilehouseError("--forge reads the run's repositories. Add --git or --git-org.")


def _check_model(request: Request) -> None:
    if bool(request.endpoint) != bool(request.model):
        raise ProfilehouseError("--endpoint and --model go together. Give both, or neither.")


def _listed(given: AnyPath | Iterable[AnyPath] | None) -> tuple[str, ...]:
    paths = [given] if isinstance(given, str | os.PathLike) else given or ()
    return tuple(os.fspath(path) for path in paths)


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
    forge_items: int | None = None  # Pull requests and issues that were read. None with no forge.
    forge_errors: int = 0  # How many of repo_errors are a forge's.
    repo_errors: tuple[str, ...] = ()
    outputs: dict[str, str] = field(default_factory=dict, hash=False)  # Where each was written.
    output_errors: tuple[str, ...] = ()

    @property
    def failure(self) -> str:
        """Why a run that came to its end still counts as failed, if it does."""
        causes = [ALL_REJECTED] * self.is_all_rejected
        return "\n".join([*causes, *self.repo_errors, *self.output_errors])

    @property
    def has_rejections(self) -> bool:
        return self.rejected + self.unchanged_rejected > 0

    @property
    def is_all_rejected(self) -> bool:
        return 0 < self.rejected + self.unchanged_rejected == self.files + self.unchanged
