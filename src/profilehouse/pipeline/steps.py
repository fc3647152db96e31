"""The pipeline, written once. Every command that changes a warehouse goes through it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.erasing import erase_from_own_readings
from profilehouse.pipeline.outputs import with_outputs
from profilehouse.pipeline.planning import Plan, find_new_files
from profilehouse.pipeline.repositories import read_repositories
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.shared_staging import clear_staging, staged_for_workers
from profilehouse.pipeline.staging import read_batch
from profilehouse.sources.files.dates import is_plausible
from profilehouse.times import now
from profilehouse.warehouse.audits import audit
from profilehouse.warehouse.connection import Connection, column_of, value_of
from profilehouse.warehouse.erasure import honour_erasures
from profilehouse.warehouse.format import write_settings
from profilehouse.warehouse.load import has_news, load_staged
from profilehouse.warehouse.people import identify_people
from profilehouse.warehouse.readings import load_readings, new_commits
from profilehouse.warehouse.runs import last_run_id, log_run, record_run
from profilehouse.warehouse.star import build_star
from profilehouse.warehouse.write_lock import WriteLock, write_lock

SHOWN_REJECTIONS = 10
_DATABASE_SHARE = 0.7  # DuckDB's limit leaves out its own overheads and Python's.


def refresh(request: Request, runner: Runner) -> RunSummary:
    """Runs the pipeline, and logs a run that fails or finds nothing new."""
    started_at = now()
    with logging_failure(request):
        _check_date(request)
        summary = with_outputs(request, runner, _run(request, runner, started_at))
    if summary.failure:
        details = {"message": summary.failure, "run_id": summary.run_id}
        log_run(request.warehouse, request.command, started_at, "failed", **details)
    elif summary.run_id is None:
        log_run(request.warehouse, request.command, started_at, "nothing_new")
    return replace(summary, seconds=(now() - started_at).total_seconds())


@contextmanager
def logging_failure(request: Request) -> Iterator[None]:
    started_at = now()
    try:
        yield
    except BaseException as error:
        explained = _explained(error, request)
        message = str(explained) if isinstance(explained, Exception) else "The run was stopped."
        with suppress(OSError):
            request.warehouse.parent.mkdir(parents=True, exist_ok=True)
        log_run(request.warehouse, request.command, started_at, "failed", message=message)
        if explained is error:
            raise
        raise explained from error


def _check_date(request: Request) -> None:
    if request.captured_at and not is_plausible(request.captured_at):
        raise ProfilehouseError(
            f"{request.captured_at.date()} is in the future or before 1990, so no page was "
            "captured then. Correct --captured-at."
        )


def _run(request: Request, runner: Runner, started_at: datetime) -> RunSummary:
    progress = request.progress
    with write_lock(request.warehouse, request.wait_seconds, progress.tell) as lock:
        clear_staging(request)
        repositories = read_repositories(request, lock, runner)
        progress.begin("Finding files")
        plan = runner(find_new_files, request, lock, repositories)
        if plan.batches:
            _read_batches(request, runner, plan)
        runner.release_workers()
        if not _has_something_new(lock, plan):
            unchanged = plan.unchanged + plan.read_before
            return _summary(request, runner, lock.published, plan, unchanged)

        progress.begin("Loading")
        draft = runner(open_draft, request, lock)
        run_id = last_run_id(draft) + 1
        has_erased = runner(load, request, draft, plan, run_id)
        progress.begin("Building the star")
        compare_all = plan.models_again or has_erased or request.decide is not None
        runner(identify_people, draft, compare_all=compare_all)
        runner(build_star, draft, progress.tell, with_views=plan.models_again)
        runner(audit, draft)

        progress.begin("Publishing")
        counts = record_run(draft, run_id, request.command, started_at)
        counts |= {"repos": len(plan.readings.staged), "new_commits": new_commits(draft, run_id)}
        summary = _summary(request, runner, draft, plan, plan.unchanged)
        summary = replace(summary, run_id=run_id, rejections=_rejections(draft), **counts)
        runner(lock.publish, draft, without_deleted_bytes=has_erased or plan.migrates)
        return summary


def _read_batches(request: Request, runner: Runner, plan: Plan) -> None:
    request.progress.begin("Reading", len(plan.batches))
    workers = request.worker_count if plan.needs_pool else 0
    with staged_for_workers(request, plan.batches) as batches:
        for _ in runner.map(read_batch, batches, workers):
            request.progress.advance()


def _has_something_new(lock: WriteLock, plan: Plan) -> bool:
    if plan.staged is None:
        return False
    if plan.must_publish or plan.readings.staged or not lock.published:
        return True
    return has_news(lock.published, plan.staged)


def open_draft(request: Request, lock: WriteLock) -> Connection:
    return lock.open_draft(memory_limit=f"{int(request.memory_mb * _DATABASE_SHARE)}MB")


def load(request: Request, draft: Connection, plan: Plan, run_id: int) -> bool:
    """Loads the staged frames and the user's decision, and says whether anybody was erased."""
    assert plan.staged
    load_staged(draft, plan.staged, run_id, is_parsed_again=plan.parses_again)
    load_readings(draft, plan.readings.staged, plan.fingerprint.words, is_all=plan.parses_again)
    write_settings(draft, **plan.fingerprint._asdict())
    if request.decide:
        request.decide(draft)
    has_erased = honour_erasures(draft) or request.command == "forget"
    if has_erased:
        erase_from_own_readings(request.warehouse, draft)
    return has_erased


def _summary(
    request: Request,
    runner: Runner,
    data: Connection | None,
    plan: Plan,
    unchanged: list[tuple[str, int, int]],
) -> RunSummary:
    return RunSummary(
        request.warehouse,
        ran=runner.description,
        unchanged=sum(members for _, members, _ in unchanged),
        unchanged_rejected=sum(rejected for _, _, rejected in unchanged),
        contributors=value_of(data, "select count(*) from dim_contributor") if data else 0,
        unchanged_repos=plan.readings.unchanged,
        repo_errors=tuple(plan.readings.errors),
    )


def _rejections(draft: Connection) -> tuple[str, ...]:
    query = """
        select reason from source_files semi join read_files using (path)
        where status = 'rejected' order by path limit ?
    """
    return tuple(column_of(draft, query, SHOWN_REJECTIONS))


def _explained(error: BaseException, request: Request) -> BaseException:
    if isinstance(error, RuntimeError) and str(error) == "Query interrupted":
        return KeyboardInterrupt()  # DuckDB turns a signal during a query into this error.
    if isinstance(error, duckdb.OutOfMemoryException):
        cause, step = f"{request.memory_mb} MB of memory was not enough", "Raise --memory"
    elif isinstance(error, OSError | duckdb.OperationalError | duckdb.FatalException):
        cause, step = str(error).partition("\n")[0], "Check the disk's free space and permissions"
    else:
        return error
    return ProfilehouseError(
        f"Cannot write {request.warehouse}: {cause}. The warehouse is as it was. {step}, "
        "and run again."
    )
