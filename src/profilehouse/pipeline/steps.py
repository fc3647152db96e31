"""The pipeline, written once. Every command that changes a warehouse goes through it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import duckdb

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.outputs import with_outputs
from profilehouse.pipeline.preparing import Plan, open_draft, plan_run
from profilehouse.pipeline.request import Request, RunSummary
from profilehouse.pipeline.rewriting import Rewriting, rewrite
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.shared_staging import clear_staging
from profilehouse.pipeline.source import Staged
from profilehouse.sources.files.dates import is_plausible
from profilehouse.times import now
from profilehouse.warehouse.audits import audit
from profilehouse.warehouse.changed import Changed
from profilehouse.warehouse.connection import Connection, column_of, open_read_only, value_of
from profilehouse.warehouse.derived import begin_load
from profilehouse.warehouse.erasure import erase_recognized, read_erasures, remove_leftovers
from profilehouse.warehouse.format import write_settings
from profilehouse.warehouse.people import identify_people
from profilehouse.warehouse.rewrites import drop_outdated_rewrites, wanted_texts
from profilehouse.warehouse.runs import log_run, record_run
from profilehouse.warehouse.star import build_star
from profilehouse.warehouse.write_lock import write_lock

SHOWN_REJECTIONS = 10


def refresh(request: Request, runner: Runner) -> RunSummary:
    """Runs the pipeline, and logs a run that fails or finds nothing new."""
    started_at = now()
    with logging_failure(request):
        _check_date(request)
        summary = _with_rewrites(request, runner, _run(request, runner, started_at))
        summary = with_outputs(request, runner, summary)
    if summary.failure:
        details = {"message": summary.failure, "run_id": summary.run_id}
        log_run(request.warehouse, request.command, started_at, "failed", **details)
    elif summary.run_id is None and not request.is_dry_run:
        log_run(request.warehouse, request.command, started_at, "nothing_new")
    return replace(summary, seconds=(now() - started_at).total_seconds())


def _with_rewrites(request: Request, runner: Runner, summary: RunSummary) -> RunSummary:
    """The warehouse is published by now, so a server that fails costs only the rewriting."""
    if not (request.model and request.warehouse.exists()):
        return summary
    with open_read_only(request.warehouse) as connection:
        texts = wanted_texts(connection, request.model)
    done = runner(rewrite_and_publish, request, texts)
    told = {"model": f"{done.kept:,} of {len(texts):,} texts rewritten"} if done.answers else {}
    return replace(summary, outputs=told, output_errors=(done.error,) if done.error else ())


def rewrite_and_publish(request: Request, texts: list[str]) -> Rewriting:
    """Asks the language model for these texts, and publishes what it gives."""
    done = Rewriting()
    try:
        rewrite(request, texts, done)
    finally:
        if done.answers:
            refresh(done.request(request), Runner())
    return done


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
        # The sources know only the newest format, so an older warehouse is migrated first.
        migrated = runner(open_draft, request, lock) if lock.is_of_older_format else None
        progress.begin("Finding files")
        plan = runner(plan_run, request, runner, lock, migrated or lock.published)
        for source, run in plan.runs:
            plan.staged[source.name] = source.stage(run)
        runner.release_workers()
        staged = plan.staged.values()
        if not plan.must_publish and not any(one.has_news for one in staged):
            return _summary(request, runner, lock.published, staged, is_loaded=False)

        progress.begin("Loading")
        draft = migrated or runner(open_draft, request, lock)
        changed = runner(load, request, draft, plan)
        progress.begin("Building the star")
        compare_all = changed.is_everything or changed.has_erased or request.decide is not None
        runner(identify_people, draft, compare_all=compare_all)
        runner(build_star, draft, progress.tell, changed)
        drop_outdated_rewrites(draft)
        runner(audit, draft)
        if request.inspect:
            request.inspect(draft)
        if request.is_dry_run:
            return _summary(request, runner, draft, staged, is_loaded=False)

        progress.begin("Publishing")
        counts = record_run(draft, plan.run_id, request.command, started_at)
        summary = _summary(request, runner, draft, staged, is_loaded=True)
        summary = replace(summary, run_id=plan.run_id, rejections=_rejections(draft), **counts)
        # A migration can clear text, whose bytes must then go too.
        runner(lock.publish, draft, without_deleted_bytes=changed.has_erased or bool(migrated))
        return summary


def load(request: Request, draft: Connection, plan: Plan) -> Changed:
    """Loads what each source has staged, records the user's decision, and honours erasures."""
    stale = [table for source, run in plan.runs if run.derives_again for table in source.derived]
    begin_load(draft, plan.run_id, stale, is_all_stale=plan.is_all_stale)
    write_settings(draft, **plan.fingerprints)
    for source, run in plan.runs:
        source.load(run, draft, plan.staged[source.name])
    if request.decide:
        request.decide(draft)
    has_erased = request.command in ("forget", "remove")
    if erasures := read_erasures(draft):
        has_erased |= erase_recognized(draft, erasures)
        edits = [source.erase(run, draft, erasures, has_erased) for source, run in plan.runs]
        has_erased |= any(edits)
    if has_erased:
        remove_leftovers(draft)
    return Changed(plan.models_again, has_erased)


def _summary(
    request: Request,
    runner: Runner,
    data: Connection | None,
    staged: Collection[Staged],
    *,
    is_loaded: bool,
) -> RunSummary:
    counts: dict[str, Any] = {}
    for one in staged:
        counts |= one.counts if is_loaded else one.counts | one.unloaded_counts
    return RunSummary(
        request.warehouse,
        ran=runner.description,
        contributors=value_of(data, "select count(*) from dim_contributor") if data else 0,
        repo_errors=tuple(error for one in staged for error in one.errors),
        **counts,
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
