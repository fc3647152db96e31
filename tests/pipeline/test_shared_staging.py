"""What makes it safe to read a batch twice, and to stop a run while a worker goes on."""

from contextlib import contextmanager

import pytest
from pages import page
from running import save

from profilehouse import ProfilehouseError
from profilehouse.pipeline.pages.batches import read_batch
from profilehouse.pipeline.pages.planning import find_new_files
from profilehouse.pipeline.request import Request
from profilehouse.pipeline.runner import Runner
from profilehouse.pipeline.shared_staging import staged_for_workers
from profilehouse.pipeline.source import Run
from profilehouse.sources.files.files import find_files
from profilehouse.warehouse.write_lock import write_lock


@contextmanager
def one_batch(folder, staging):
    inbox = save(folder / "in", odile=page())
    asked = Request(folder / "w.duckdb", (str(inbox),), staging=staging and str(folder / staging))
    with write_lock(asked.warehouse, 0, print) as lock:
        run = Run(asked, Runner(), lock, None, 1, "", files=find_files(asked.sources))
        with staged_for_workers(asked, find_new_files(run).batches) as (only,):
            yield only


def tables_of(batch):
    return {name.partition(".")[0] for name in batch.staging.names() if name.endswith(".parquet")}


@pytest.mark.parametrize("staging", [None, "shared"])
def test_second_attempt_keeps_nothing_of_the_first(tmp_path, staging):
    with one_batch(tmp_path, staging) as batch:
        read_batch(batch)
        assert tables_of(batch) > {"files"}
        (tmp_path / "in/odile.txt").unlink()
        read_batch(batch)
        assert tables_of(batch) == {"files"}


def test_worker_that_outlives_its_run_leaves_nothing(tmp_path):
    with one_batch(tmp_path, "shared") as batch:
        read_batch(batch)
    with pytest.raises(ProfilehouseError, match="was cleared"):
        batch.staging.write("late.parquet", b"Odile")
    assert [*(tmp_path / "shared").iterdir()] == []
