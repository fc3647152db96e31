"""The task of one repository."""

from collections.abc import Callable

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.git.records import Outcome, RepoTask, noting_failure
from profilehouse.schemas.discovery import modules_of


def read_repository(task: RepoTask) -> Outcome:
    """Reads one repository, derives from its reading, validates the rows and stages them."""
    outcome = Outcome(task.number, task.folder)
    stage_repository = import_staging()
    with noting_failure(outcome.fail):
        stage_repository(task, outcome)
    return outcome


@without_cycle_collection()
def import_staging() -> Callable[[RepoTask, Outcome], None]:
    """A writer with workers never pays for this slow import."""
    from profilehouse.pipeline.git.staging import stage_repository

    modules_of("profilehouse.transforms.git")
    return stage_repository
