"""The task of one batch of pages."""

from profilehouse.cycles import without_cycle_collection
from profilehouse.pipeline.staging import Batch


def read_batch(batch: Batch) -> int:
    """Extracts, flattens and validates one batch of pages, and stages its frames."""
    with without_cycle_collection():  # A writer with workers never pays for this slow import.
        from profilehouse.pipeline.pages import batches

    return batches.read_batch(batch)
