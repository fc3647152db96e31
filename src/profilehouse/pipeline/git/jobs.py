"""Runs one task for each repository. One that fails costs only itself."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

from profilehouse.pipeline.git.records import FromClone, Job, Outcome, RepoTask, key_to_follow
from profilehouse.pipeline.git.tasks import import_staging, read_repository
from profilehouse.pipeline.source import Run
from profilehouse.schemas.git.differences import ROW_HASHES
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.handing_over import hand_over
from profilehouse.warehouse.readings import KeptReading, has_commit

Done: TypeAlias = dict[str, tuple[Job, Outcome]]


def read_all(
    run: Run, jobs: list[Job], kept: dict[str, KeptReading]
) -> tuple[Done, set[str | None]]:
    """The job that gave each key's new reading, and the names of the repositories that failed.

    The clones or readings of one repository take turns, and each starts from what the last gave.
    """
    done: Done = {}
    failed: set[str | None] = set()
    has_turns = bool(_first_of_each(jobs)[1])
    while jobs:
        turn, jobs = _first_of_each(jobs)
        for job, outcome in run_jobs(run, turn, kept, done if has_turns else None):
            if outcome.error and job.fail:
                job.fail(outcome.error)
                failed.add(job.repo)
            elif outcome.repo_key:
                if outcome.repo_key in done:
                    outcome.new_commits += done[outcome.repo_key][1].new_commits
                done[outcome.repo_key] = job, outcome
    return done, failed


def _first_of_each(jobs: list[Job]) -> tuple[list[Job], list[Job]]:
    firsts: list[Job] = []
    others: list[Job] = []
    seen: set[str] = set()
    for job in jobs:
        marks = {job.repo_key, job.repo.lower()}
        (others if seen & marks else firsts).append(job)
        seen |= marks
    return firsts, others


def run_jobs(
    run: Run,
    jobs: Sequence[Job],
    kept: dict[str, KeptReading],
    done: Done | None = None,
    is_small: bool = False,
) -> list[tuple[Job, Outcome]]:
    """Each job with its outcome, in the order given. Jobs that take turns are given `done`."""
    if not jobs:
        return []
    progress = run.request.progress
    progress.begin("Reading history", len(jobs))
    # Only in a process of its own can a task die without taking the others along.
    workers = 0 if is_small or len(jobs) == 1 else min(run.request.worker_count, len(jobs))
    handed = run.lock.new_folder()
    with ThreadPoolExecutor(1) as thread:
        handing_over = thread.submit(_tasks, run, jobs, kept, done, handed)
        if not workers:
            import_staging()  # This takes about as long, and the other core is free.
        tasks = handing_over.result()
    if any(_brings_commits(run, job) for job in jobs):
        run.lock.begin_draft()
    outcomes = {}
    for outcome in run.runner.map(read_repository, tasks, workers, _failed):
        outcomes[outcome.number] = outcome
        for warning in outcome.warnings:
            progress.tell(f"Warning: {jobs[outcome.number].repo}: {warning}")
        progress.advance()
    shutil.rmtree(handed)  # Before the system spends time on writing it to disk.
    return [(job, outcomes[number]) for number, job in enumerate(jobs)]


def _tasks(
    run: Run, jobs: Sequence[Job], kept: dict[str, KeptReading], done: Done | None, handed: Path
) -> list[RepoTask]:
    stored, folder = run.stored, run.lock.new_folder()
    # The next turn starts from this one's tables, so it needs more than their differences.
    takes_turns, done = done is not None, done or {}
    names = {key: each.repo for key, each in kept.items()}
    names |= {key: job.repo for key, (job, _) in done.items()}
    keys = [key_to_follow(job.repo_key, job.repo, names) or "" for job in jobs]
    known = kept.keys() & keys
    files = hand_over(stored, known, handed, with_derived=not run.derives_again) if stored else {}
    for own in files.values() if takes_turns else ():
        own.pop(ROW_HASHES, None)
    for key in done.keys() & keys:
        staged = {file.stem: [file] for file in done[key][1].folder.glob("*.parquet")}
        files[key] = staged | {"captures": files.get(key, {}).get("captures", [])}
    erasures = read_erasures(stored) if stored else None
    return [
        RepoTask(number, job.origin, files.get(key), folder / str(number), run.words, erasures)
        for number, (job, key) in enumerate(zip(jobs, keys, strict=True))
    ]


def _brings_commits(run: Run, job: Job) -> bool:
    if not (run.stored and isinstance(job.origin, FromClone)):
        return False
    return not has_commit(run.stored, job.repo_key, job.origin.branch.head)


def _failed(task: RepoTask, cause: str) -> Outcome:
    return Outcome(task.number, task.folder, error=cause)
