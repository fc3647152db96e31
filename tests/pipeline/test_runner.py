"""Maps over real worker processes."""

import os
import signal
import sys
import time

import pytest
from services import Background, alive, eventually

from profilehouse import ProfilehouseError
from profilehouse.pipeline.runner import RETRIES, Runner

UNGUARDED_SCRIPT = """
import time
from profilehouse.pipeline.runner import Runner

def work(number):
    print("working", flush=True)
    time.sleep(3600)

print("script", flush=True)
list(Runner().map(work, [1, 2], workers=2))
"""


def dying(folder, times):
    """A function whose process is killed the first few times that it is given 3."""

    def double(number):
        with open(folder / str(number), "a") as attempts:
            print(end="x", file=attempts, flush=True)
            if number == 3 and attempts.tell() <= times:
                os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.05)
        return 2 * number

    return double


def test_killed_worker_costs_only_its_own_item_another_try(tmp_path):
    assert sorted(Runner().map(dying(tmp_path, 1), range(6), workers=2)) == [0, 2, 4, 6, 8, 10]
    assert [len((tmp_path / str(n)).read_text()) for n in range(6)] == [1, 1, 1, 2, 1, 1]


def test_worker_that_keeps_dying_is_explained(tmp_path):
    with pytest.raises(ProfilehouseError, match=r"A worker process ended.*lower --workers"):
        list(Runner().map(dying(tmp_path, RETRIES + 1), [3], workers=1))


def test_an_item_that_keeps_failing_can_cost_only_itself(tmp_path):
    results = Runner().map(dying(tmp_path, RETRIES + 1), [3, 4], 1, lambda *failure: failure)
    (item, cause), other = sorted(results, key=lambda result: result == 8)
    assert (item, cause.startswith("A worker process ended"), other) == (3, True, 8)
    results = Runner().map(lambda number: 8 // number, [0, 4], 0, lambda _, cause: cause)
    assert [str(result)[:37] for result in results] == [
        "Its task ended with ZeroDivisionError",
        "2",
    ]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_stopped_parent_leaves_no_worker_and_its_script_runs_once(tmp_path, stop):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    with Background(tmp_path / "log", [sys.executable, tmp_path / "script.py"]) as parent:
        parent.wait_for("working", times=2)
        processes = parent.family()
        parent.process.send_signal(stop)
        eventually(lambda: not alive(processes))
    assert len(processes) >= 3
    assert parent.output.splitlines().count("script") == 1


def test_modules_in_the_current_folder_are_not_run(tmp_path):
    """People run us inside clones of other people's code."""
    for name in ("loky", "multiprocessing", "random"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/script.py").write_text(
        "from profilehouse.pipeline.runner import Runner; print(*Runner().map(abs, [-7], 1))"
    )
    with Background(tmp_path / "log", [sys.executable, "bin/script.py"], cwd=tmp_path) as parent:
        parent.status()
    assert (parent.output, (tmp_path / "ran").exists()) == ("7\n", False)
