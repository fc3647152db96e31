"""The write lock, with the work folder, the draft and the atomic switch that it guards."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.connection import (
    Connection,
    HeldForWritingError,
    attach,
    catalog_name,
    open_read_only,
)
from profilehouse.warehouse.format import FORMAT_VERSION, STORAGE_VERSION, migrate, read_settings
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.quoting import identifier, literal
from profilehouse.warehouse.runs import clear_secrets

Tell = Callable[[str], None]

# Row groups are what DuckDB compresses in parallel, and what it rewrites to append.
_DRAFT_OPTIONS = f"storage_version '{STORAGE_VERSION}', row_group_size 24576"
_CHUNK = 1 << 20


class WriteLock:
    def __init__(self, warehouse: Path, wait: float, tell: Tell, cleanup: ExitStack) -> None:
        self.warehouse = warehouse
        self._wait, self._tell, self._cleanup = wait, tell, cleanup
        self._work = beside(warehouse, "work")
        self._draft = self._work / "draft" / warehouse.name
        self._log = beside(warehouse, "wal")
        self._set_aside_log = self._work / "recovered.wal"
        self._copied: Future[None] | None = None
        self._early_sync: Future[None] | None = None
        self._clear_work()
        cleanup.callback(self._clear_work)
        # While this is open, nobody can open the file for writing.
        self.published = self._guard() if warehouse.exists() else None
        self.settings = read_settings(self.published) if self.published else {}
        self._stamp = self._stamp_now()

    @property
    def is_of_older_format(self) -> bool:
        return int(self.settings.get("format_version", FORMAT_VERSION)) < FORMAT_VERSION

    @property
    def has_unrecovered_log(self) -> bool:
        return self.published is not None and self._log.exists()

    def new_folder(self) -> Path:
        """Its name is new, so that a worker of a killed run cannot write into it."""
        self._work.mkdir(exist_ok=True, mode=0o700)
        return Path(tempfile.mkdtemp(dir=self._work))

    def begin_draft(self) -> None:
        """Copies the file in the background, for a run that is likely to publish."""
        if self.published and not self._copied:
            self._work.mkdir(exist_ok=True, mode=0o700)
            self._draft.parent.mkdir()
            # Closing any handle on a file drops this process's lock on it, so this one stays open.
            original = self._cleanup.enter_context(self.warehouse.open("rb"))
            thread = self._cleanup.enter_context(ThreadPoolExecutor(1))
            self._copied = thread.submit(_copy, original, self._draft)
            if os.name == "posix":  # On the disk by then, the copy will not delay the switch.
                self._early_sync = thread.submit(_sync, self._draft)

    def open_draft(self, memory_limit: str) -> Connection:
        spill, options = self.new_folder(), _DRAFT_OPTIONS
        self.begin_draft()
        self._draft.parent.mkdir(exist_ok=True)
        if self._copied:
            self._copied.result()
            if self.has_unrecovered_log:
                shutil.copyfile(self._log, beside(self._draft, "wal"))
                attach(self._draft, options).execute("checkpoint").close()
        # A draft that is cut short is thrown away, so it needs no log.
        draft = attach(
            self._draft,
            f"{options}, recovery_mode 'no_wal_writes'",
            memory_limit=memory_limit,
            temp_directory=os.fsencode(spill).decode(errors="replace"),
            preserve_insertion_order=False,
            checkpoint_threshold="1TB",
        )
        self._cleanup.callback(draft.close)
        version = int(self.settings.get("format_version", 0))
        migrate(draft, version)
        if version == 1:
            clear_secrets(self.warehouse)
        return draft

    def publish(self, draft: Connection, *, without_deleted_bytes: bool = False) -> None:
        if without_deleted_bytes:
            self._rewrite(draft)
        else:
            draft.execute("checkpoint").close()
        _sync(self._draft)
        if self._early_sync:
            self._early_sync.result()  # The system tells of a failed write only once.
        if self.published:
            self._guard()
            shutil.copymode(self.warehouse, self._draft)
        if self._stamp_now() != self._stamp:
            raise ProfilehouseError(
                f"{self.warehouse} was changed by another program during the run, so nothing was "
                "published. Run again."
            )
        if self._log.exists():
            # The draft holds what it logged, and beside the new file it would keep that shut.
            os.replace(self._log, self._set_aside_log)
        os.replace(self._draft, self.warehouse)
        _sync(self.warehouse.parent)

    def _rewrite(self, draft: Connection) -> None:
        """Deleted text stays in a file's bytes, so copy what is left into a new one."""
        fresh = self.new_folder() / self.warehouse.name
        catalog = catalog_name(self._draft)
        old, new = identifier(catalog), identifier(f"{catalog}_rewritten")
        draft.execute("set preserve_insertion_order = true")
        draft.execute(f"attach {literal(fresh)} as {new} (type duckdb, {_DRAFT_OPTIONS})")
        draft.execute(f"copy from database {old} to {new}; checkpoint {new}").close()
        os.replace(fresh, self._draft)

    def _guard(self) -> Connection:
        deadline = time.monotonic() + self._wait
        has_told = False
        while True:
            try:
                connection = open_read_only(self.warehouse)
            except HeldForWritingError as error:
                if time.monotonic() >= deadline:
                    raise HeldForWritingError(f"Gave up after {self._wait:g} s. {error}") from None
                if not has_told:
                    self._tell(f"Waiting up to {self._wait:g} s. {error}")
                    has_told = True
                time.sleep(0.2)
            else:
                self._cleanup.callback(connection.close)
                return connection

    def _stamp_now(self) -> list[tuple[int, int, int]]:
        stats = (file.stat() for file in (self.warehouse, self._log) if file.exists())
        return [(stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats]

    def _clear_work(self) -> None:
        if self._set_aside_log.exists() and self._draft.exists() and not self._log.exists():
            os.replace(self._set_aside_log, self._log)  # A run ended between its two renames.
        shutil.rmtree(self._work, ignore_errors=True)


@contextmanager
def write_lock(warehouse: Path, wait: float, tell: Tell) -> Iterator[WriteLock]:
    warehouse.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(beside(warehouse, "lock"))
    with ExitStack() as cleanup:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            tell("Another run is writing this warehouse. Waiting for it to finish.")
            lock.acquire()
        cleanup.callback(lock.release)
        yield WriteLock(warehouse, wait, tell, cleanup)


def _copy(original: IO[bytes], path: Path) -> None:
    with path.open("wb") as copy:
        shutil.copyfileobj(original, copy, _CHUNK)


def _sync(path: Path) -> None:
    if path.is_dir() and os.name != "posix":
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
