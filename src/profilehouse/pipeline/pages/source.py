"""Pages as a source: they are read in batches, and kept as texts."""

from profilehouse.pipeline.pages.planning import Plan, find_new_files
from profilehouse.pipeline.pages.tasks import read_batch
from profilehouse.pipeline.shared_staging import staged_for_workers
from profilehouse.pipeline.source import Run, Source, Staged
from profilehouse.schemas.pages.frames import PARSED_FRAMES
from profilehouse.sources.files.dating import DATE_LEFT_EMPTY
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.erasure import erase_from_new_pages
from profilehouse.warehouse.load import has_news, load_pages


def stage(run: Run) -> Staged:
    plan = run.runner(find_new_files, run)
    staged = Staged(
        counts=_unchanged(plan.unchanged),
        unloaded_counts=_unchanged(plan.unchanged + plan.read_before),
    )
    if plan.batches:
        _read_batches(run, plan)
        staged.folders = [plan.batches[0].staging.folder]
        staged.has_news = (
            run.derives_again or not run.stored or has_news(run.stored, staged.folders)
        )
    return staged


def _read_batches(run: Run, plan: Plan) -> None:
    request = run.request
    request.progress.begin("Reading", len(plan.batches))
    workers = request.worker_count if plan.needs_pool else 0
    with staged_for_workers(request, plan.batches) as batches:
        for _ in run.runner.map(read_batch, batches, workers):
            request.progress.advance()


def _unchanged(files: list[tuple[str, int, int]]) -> dict[str, int]:
    return {
        "unchanged": sum(members for _, members, _ in files),
        "unchanged_rejected": sum(rejected for _, _, rejected in files),
    }


def load(run: Run, draft: Connection, staged: Staged) -> None:
    load_pages(draft, staged.folders, is_parsed_again=run.derives_again)
    query = "select path, note from read_files where contains(note, ?) order by path"
    if undated := draft.execute(query, [DATE_LEFT_EMPTY]).fetchall():
        path, note = undated[0]
        more = f" The view `data_issues` lists all {len(undated):,} such dates."
        run.request.progress.tell(f"Warning: {path}: {note}{more * (len(undated) > 1)}")


def erase(run: Run, draft: Connection, erasures: Erasures, has_erased: bool) -> bool:
    """`forget` has taken the name out of the pages that were there before."""
    return erase_from_new_pages(draft, erasures)


PAGES = Source(
    "page",
    code=(
        "schemas/pages/*",
        "sources/files/*",
        "transforms/pages/*",
        "transforms/git/profile_files.py",
    ),
    derived=PARSED_FRAMES,
    stage=stage,
    load=load,
    erase=erase,
    takes=list,
)
