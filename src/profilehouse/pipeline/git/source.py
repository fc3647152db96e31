"""Git as a source: each repository is one task, and is kept as its newest reading."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.git.erasing import erase_from_own_readings
from profilehouse.pipeline.git.folders import files_of_readings, jobs_for_folders
from profilehouse.pipeline.git.jobs import read_all, run_jobs
from profilehouse.pipeline.git.planning import jobs_for_clones
from profilehouse.pipeline.git.profile_files import (
    adapt_all_again,
    adapt_profiles,
    complete_identities,
)
from profilehouse.pipeline.git.records import Job
from profilehouse.pipeline.git.repositories import NamedRepo, fetch_repositories, named_repositories
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.source import Run, Source, Staged
from profilehouse.schemas.discovery import derived_tables
from profilehouse.schemas.git.profile_files import ADAPTED_PROFILES
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.readings import (
    KeptReading,
    as_stored,
    kept_readings,
    load_readings,
    redact_kept_readings,
)
from profilehouse.warehouse.repo_checks import Check, record_checks
from profilehouse.warehouse.tables import by_repository

_COMMITS_FOR_A_POOL = 10_000  # To derive fewer again, starting workers costs more than they save.
_COMMITS_PER_TASK = 1_000  # What any repository costs, however small.


@dataclass
class StagedRepos(Staged):
    named: list[NamedRepo] = field(default_factory=list)  # Those that the user named in this run.


def stage(run: Run) -> StagedRepos:
    request, kept = run.request, kept_readings(run.stored) if run.stored else {}
    staged = StagedRepos(named=named_repositories(request))
    if remote := [repo for repo in staged.named if repo.address]:
        run.runner(fetch_repositories, remote, request.progress)
    of_folders = jobs_for_folders(run, kept, staged.errors)
    jobs = [*jobs_for_clones(run, staged.named, kept), *of_folders]

    newest, failed = read_all(run, [job for job in jobs if job.origin], kept)
    staged.folders = [outcome.folder for _, outcome in newest.values()]
    if run.derives_again:
        staged.folders += _derive_again(run, kept.keys() - newest.keys(), kept)

    if staged.named:
        record_checks(request.warehouse, [Check(r.shown, r.repo, r.error) for r in staged.named])
    staged.errors[:0] = [f"{repo.shown}: {repo.error}" for repo in staged.named if repo.error]
    failed |= {repo.repo for repo in staged.named if repo.error}
    unchanged = {job.repo for job in jobs} - failed - {job.repo for job, _ in newest.values()}
    staged.has_news = bool(newest)
    staged.counts = {
        "repos": len(newest),
        "unchanged_repos": len(unchanged),
        "new_commits": sum(outcome.new_commits for _, outcome in newest.values()),
    }
    return staged


def _derive_again(run: Run, repo_keys: Collection[str], kept: dict[str, KeptReading]) -> list[Path]:
    repo_keys = [key for key in repo_keys if key in kept and kept[key].has_details]
    size = sum(_COMMITS_PER_TASK + kept[key].commits for key in repo_keys)
    is_small = size < _COMMITS_FOR_A_POOL and not run.request.dask
    jobs = [Job(key, kept[key].repo) for key in sorted(repo_keys)]
    done = run_jobs(run, jobs, kept, is_small=is_small)
    for job, outcome in done:
        if outcome.error:  # Its derived rows are gone, so the run cannot go on without it.
            raise ProfilehouseError(f"{job.repo}: {outcome.error}. Nothing was published.")
    return [outcome.folder for _, outcome in done]


def load(run: Run, draft: Connection, staged: Staged) -> None:
    load_readings(draft, staged.folders)
    _bring_up_to_date(run, draft)


def erase(run: Run, draft: Connection, erasures: Erasures, has_erased: bool) -> bool:
    """The tasks have left out of the new readings whoever was forgotten before this run."""
    if has_erased:
        erase_from_own_readings(run.request.warehouse, erasures)
        adapt_all_again(draft)
        _bring_up_to_date(run, draft, redact_kept_readings(draft, erasures))
    return has_erased


def _bring_up_to_date(run: Run, draft: Connection, edited: Collection[str] = ()) -> None:
    """Derives again from the readings that were edited in the draft, and adapts profile files."""
    adapted, grown = adapt_profiles(run, draft)
    folders = [*adapted.values()]
    if repo_keys := {*edited, *grown} - adapted.keys():
        run = replace(run, runner=Runner(), stored=draft)  # A cluster has been let go by now.
        folders += _derive_again(run, repo_keys, kept_readings(draft))
    load_readings(draft, folders)
    complete_identities(draft)


GIT = Source(
    "git",
    code=("schemas/git/*", "transforms/git/*"),
    derived=(*map(as_stored, derived_tables().values()), by_repository(ADAPTED_PROFILES)),
    stage=stage,
    load=load,
    erase=erase,
    takes=files_of_readings,
)
