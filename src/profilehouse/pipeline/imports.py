"""Imports the code that reads batches, which is the slowest part of a small run."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from profilehouse.cycles import without_cycle_collection

if TYPE_CHECKING:
    from profilehouse.pipeline.staging import Batch

_is_own_process = False


def claim_process() -> None:
    """Says that no other program shares this process, so that start-up may be tuned."""
    global _is_own_process
    _is_own_process = True


def batch_reader() -> Callable[["Batch"], int]:
    is_tuned = _is_own_process and "pandera" not in sys.modules
    with without_cycle_collection(), _pandas_hidden(is_tuned):
        from profilehouse.pipeline.batches import read_batch
        from profilehouse.schemas.validation import load_checks

        if is_tuned:
            load_checks()
            gc.freeze()
    return read_batch


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("No module named 'pandas'", name=name)


@contextmanager
def _pandas_hidden(is_hidden: bool) -> Iterator[None]:
    """Where pandas is installed, pandera loads its support for it too, which doubles its import."""
    finder = _NoPandas()
    if is_hidden:
        sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        if is_hidden:
            sys.meta_path.remove(finder)
