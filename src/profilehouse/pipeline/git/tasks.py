"""The task of one repository."""

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.git.records import Outcome, RepoTask, noting_failure


def read_repository(task: RepoTask) -> Outcome:
    """Reads one repository, derives from its reading, validates the rows and stages them."""
    with without_cycle_collection():  # A writer with workers never pays for this slow import.
        from profilehouse.pipeline.git.staging import stage_repository

    outcome = Outcome(task.number, task.folder)
    with noting_failure(outcome.fail):
        stage_repository(task, outcome)
    return outcome
