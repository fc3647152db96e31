import json
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import duckdb
import psutil
import pytest
from pages import page
from running import COMMAND, cli, invoke, query, save, value

import profilehouse
from profilehouse.demo.collection import write_collection

pytestmark = pytest.mark.slow

DYING = Path(__file__).parents[1] / "support" / "dying.py"
PEOPLE = "select count(*) from contributors"


@pytest.fixture
def loaded(inbox, warehouse):
    """One person is loaded, and a second waits in the inbox."""
    profilehouse.run(save(inbox, a=page()), warehouse)
    save(inbox, b=page("Ivo Brand"))
    return warehouse


@contextmanager
def holder(warehouse, *, read_only):
    """Another process with the file open. It answers each query with its first value."""
    script = (
        f"import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only={read_only})\n"
        "for line in sys.stdin: print(db.execute(line).fetchall()[0][0], flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, warehouse], **pipes) as process:

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        assert ask("select 1") == "1"
        yield process, ask


def leave_a_log(warehouse):
    with holder(warehouse, read_only=False) as (process, ask):
        ask("create table mine as select 7 as n")
        process.kill()
    assert Path(f"{warehouse}.wal").exists()


def leftovers(warehouse):
    return {file.name.removeprefix(warehouse.name) for file in warehouse.parent.iterdir()} - {
        *("", ".lock", ".log")
    }


def test_a_reader_never_blocks_a_run_and_keeps_a_whole_warehouse(loaded, inbox):
    with holder(loaded, read_only=True) as (_, ask), profilehouse.connect(loaded) as own:
        assert profilehouse.run(inbox, loaded).contributors == 2
        assert (ask(PEOPLE), own.execute(PEOPLE).fetchall()) == ("1", [(1,)])
        assert value(loaded, PEOPLE) == 2


def test_two_runs_at_once_take_turns(tmp_path, warehouse):
    runs = [
        subprocess.Popen(
            [*COMMAND, "run", save(tmp_path / name, a=page(name)), "--warehouse", warehouse]
        )
        for name in ("Al One", "Bo Two", "Cy Three")
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert query(warehouse, "select run_id, new_contributors from runs") == [(1, 1), (2, 1), (3, 1)]


def test_a_writer_is_waited_for_and_then_named(loaded, inbox):
    with holder(loaded, read_only=False) as (process, ask):
        failed = invoke("run", inbox, "--warehouse", loaded, "--wait", "1s")
        assert failed.exit_code == 1
        assert f"PID {process.pid}" in failed.stderr
        assert "-readonly" in failed.stderr
        assert ask(PEOPLE) == "1"

        arguments = [*COMMAND, "run", inbox, "--warehouse", loaded]
        waiting = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
        assert "Waiting up to 30 s" in waiting.stderr.readline()
    waiting.communicate()
    assert (waiting.returncode, value(loaded, PEOPLE)) == (0, 2)
    runs = json.loads(invoke("status", "--json", "--warehouse", loaded).stdout)["runs"]
    assert [run["outcome"] for run in runs] == ["published", "failed", "published"]


def test_nobody_can_start_writing_while_a_run_builds_its_draft(loaded, inbox, monkeypatch):
    attempts = []
    script = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    monkeypatch.setattr(
        "profilehouse.pipeline.steps.audit",
        lambda _: attempts.append(
            subprocess.run([sys.executable, "-c", script, loaded], capture_output=True)
        ),
    )
    profilehouse.run(inbox, loaded)
    assert b"Conflicting lock" in attempts[0].stderr


def test_a_log_left_by_a_crash_is_recovered_even_under_a_reader(loaded, inbox):
    leave_a_log(loaded)
    with holder(loaded, read_only=True):
        profilehouse.run(inbox, loaded)
    assert (value(loaded, "from mine"), value(loaded, PEOPLE), leftovers(loaded)) == (7, 2, set())


def test_users_own_objects_survive_runs_rebuilds_and_forgetting(loaded, inbox):
    with duckdb.connect(loaded) as db:
        db.execute("""
            create schema team;
            create table team.picks (id bigint primary key, note varchar);
            insert into team.picks values (1, 'ask first');
            create table pages as select 'mine' as word;
            create macro shout(text) as upper(text);
            create view picked as
            select shout(note) from team.picks join profiles.contributors on id = contributor_id;
        """)
    for command in (("run", inbox), ("rebuild",), ("forget", 2, "--yes")):
        assert invoke(*command, "--warehouse", loaded).exit_code == 0
        assert (value(loaded, "from picked"), value(loaded, "from pages")) == ("ASK FIRST", "mine")


STAGES = ("plan_run", "open_draft", "load", "identify_people", "build_star", "audit")
STEPS = [
    *(("profilehouse.pipeline.steps", stage, 1) for stage in STAGES),
    ("profilehouse.pipeline.pages.batches", "validated", 1),
    ("os", "fsync", 1),  # Of the fresh copy.
    ("os", "fsync", 2),
    ("os", "replace", 1),  # Before the log is set aside.
    ("os", "replace", 2),  # Between that and the switch.
    ("os", "fsync", 3),  # After the switch.
]


@pytest.mark.parametrize(("module", "function", "call"), STEPS)
def test_a_kill_at_any_step_loses_nothing(loaded, inbox, module, function, call):
    leave_a_log(loaded)
    dying = [
        sys.executable,
        DYING,
        module,
        function,
        str(call),
        "run",
        inbox,
        "--warehouse",
        loaded,
    ]
    assert subprocess.run(dying).returncode == -signal.SIGKILL
    assert value(loaded, PEOPLE) == (2 if (function, call) == ("fsync", 3) else 1)
    profilehouse.run(inbox, loaded)
    assert (value(loaded, "from mine"), value(loaded, PEOPLE), leftovers(loaded)) == (7, 2, set())


def test_kills_at_random_times_leave_the_old_or_the_new_and_no_worker(loaded, inbox, tmp_path):
    write_collection(inbox, 2200)
    old = shutil.copy(loaded, tmp_path / "old.duckdb")
    command = [*COMMAND, "run", inbox, "--warehouse", loaded, "--workers", "2"]
    started = time.monotonic()
    subprocess.run(command, check=True)
    whole_run, everybody = time.monotonic() - started, value(loaded, PEOPLE)

    rng, workers = random.Random(11), []
    for _ in range(6):
        shutil.copy(old, loaded)
        with subprocess.Popen(command) as run:
            time.sleep(rng.uniform(0.1, 1) * whole_run)
            workers += psutil.Process(run.pid).children()
            run.kill()
        assert value(loaded, PEOPLE) in (1, everybody)
    assert profilehouse.run(inbox, loaded).contributors == everybody
    assert leftovers(loaded) == set()
    assert workers
    _, alive = psutil.wait_procs(workers, timeout=10)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.parametrize("room", [0.0001, 0.5, 1.02])
def test_a_full_disk_leaves_the_warehouse_whole(loaded, inbox, room):
    """A limit on the size of files fails the staging, the copy or the draft's checkpoint."""
    before = loaded.read_bytes()
    limit = int(len(before) * room)
    failed = cli(
        *("run", inbox, "--warehouse", loaded),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert failed.returncode == 1
    assert "free space" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert (loaded.read_bytes() == before, leftovers(loaded)) == (True, set())
    assert profilehouse.run(inbox, loaded).contributors == 2
