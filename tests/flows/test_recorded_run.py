import os
import signal
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock
from pages import page
from running import cli, save, value
from services import alive, eventually, gateway, in_background, python, reserved_port

pytestmark = pytest.mark.slow

STEPS = {
    *("plan_run", "find_new_files", "read_batch", "open_draft", "load"),
    *("identify_people", "build_star", "audit", "publish"),
}
WAITING = "Another run is writing"
FAILING_READS = """
import sys
from profilehouse import ProfilehouseError
from profilehouse.cli.main import main
from profilehouse.pipeline.pages import batches

read, failures = batches.read_batch, iter(range(int(sys.argv.pop())))

def read_batch(batch):
    if next(failures, None) is not None:
        raise ProfilehouseError("varnhagen.txt is on a disk that is asleep.")
    return read(batch)

batches.read_batch = read_batch
main()
"""


@pytest.fixture
def home(tmp_path):
    save(tmp_path / "weekly-inbox", varnhagen=page(), quillfeather="Not a profile at all.")
    return tmp_path


def test_configured_server_records_each_step_and_a_summary(team, home):
    result = cli("run", "weekly-inbox", cwd=home, env=team.env)
    assert f"as a Prefect flow at {team.url.removesuffix('/api')}." in result.stdout
    assert all(line.endswith("...") or "Rejected" in line for line in result.stderr.splitlines())
    run = team.last_run()
    assert (run["state_name"], run["parameters"]["sources"]) == ("Completed", ["weekly-inbox"])
    assert "Published run 1. Counts: files 2, loaded 1," in team.logs(run)
    tasks = team.task_runs(run, last="publish")
    assert {name: task["state_name"] for name, task in tasks} == dict.fromkeys(STEPS, "Completed")
    (summary,) = team.of_run("artifacts", run)
    assert "| loaded | 1 |" in summary["data"]
    assert "| rejected | 1 |" in summary["data"]


def test_reading_is_retried(team, home):
    result = python(FAILING_READS, "run", "weekly-inbox", 2, cwd=home, env=team.env)
    assert result.returncode == 0, result.stderr
    reading = dict(team.task_runs(team.last_run(), last="publish"))["read_batch"]
    assert (reading["state_name"], reading["run_count"]) == ("Completed", 3)


def test_names_text_and_paths_reach_the_user_and_never_prefect(team, home):
    failed = python(FAILING_READS, "run", "weekly-inbox", 3, cwd=home, env=team.env)
    assert failed.stderr.endswith("Reading...\nError: varnhagen.txt is on a disk that is asleep.\n")
    assert "failed: varnhagen.txt is on a disk" in cli("status", cwd=home).stdout
    assert team.last_run()["state_name"] == "Failed"
    assert cli("run", "weekly-inbox/quillfeather.txt", cwd=home, env=team.env).returncode == 1
    assert team.last_run()["state_name"] == "Failed"
    with reserved_port() as port:
        git = "--git", f"http://me:hunter2@127.0.0.1:{port}/acme/lantern"
        pages = *home.glob("weekly-inbox/*"), "weekly-inbox"
        mixed = cli("run", *pages, *git, cwd=home, env=team.env)
    assert ("1 loaded" in mixed.stdout, "hunter2" in mixed.stdout + mixed.stderr) == (True, False)
    assert "acme/lantern" in team.last_run()["parameters"]["repos"][0]
    team.task_runs(team.last_run(), last="publish")

    stored = team.everything()
    assert "weekly-inbox" in stored
    assert "withhelderror: profilehouseerror" in stored
    private = ("odile", "varnhagen", "quillfeather", "inkpot", "tidied the queue", "not a profile")
    assert [word for word in private if word in stored] == []
    assert "hunter2" not in stored


def test_batches_in_worker_processes_are_tasks_too(team, home):
    script = (
        "import profilehouse, profilehouse.pipeline.pages.planning as planning\n"
        "planning.BYTES_FOR_A_POOL = 0\n"
        "print(profilehouse.run('many', workers=2).loaded)"
    )
    save(home / "many", **{letter: page(f"Odile {letter * 5}") for letter in "ABCD"})
    assert python(script, cwd=home, env=team.env).stdout == "4\n"
    tasks = team.task_runs(team.last_run(), last="publish")
    assert [name for name, _ in tasks].count("read_batch") == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopped_run_is_quiet_and_shows_as_crashed(team, home, stop):
    arguments = "run", "weekly-inbox", "--warehouse", "w.duckdb"
    with (
        FileLock(home / "w.duckdb.lock"),
        in_background(home / "log", *arguments, cwd=home, env=team.env) as run,
    ):
        run.wait_for(WAITING)
        os.killpg(run.process.pid, stop)
        assert run.status() != 0
    assert set(run.output.splitlines()[1:]) <= {"", "Aborted!"}
    assert team.last_run()["state_name"] == "Crashed"


@pytest.mark.parametrize("has_server", [False, True])
def test_ctrl_c_during_a_query_is_quiet(team, home, has_server):
    script = """
import os, signal, threading
from profilehouse.pipeline import steps as pipeline

def audit(draft):
    draft.execute("set threads = 1")  # While other threads work, DuckDB may not look for signals.
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    draft.execute("select sum(hash(range)) from range(1000000000000)")

pipeline.audit = audit
import profilehouse.__main__
"""
    result = python(script, "run", "weekly-inbox", cwd=home, env=team.env if has_server else {})
    assert result.stderr.endswith("...\n\nAborted!\n")
    assert "failed: The run was stopped." in cli("status", cwd=home).stdout


def test_run_outlasts_the_loss_of_its_server(home):
    arguments = "run", "weekly-inbox", "--orchestrate", "--warehouse", "w.duckdb"
    with (
        FileLock(home / "w.duckdb.lock") as turn,
        in_background(home / "log", *arguments, cwd=home) as run,
    ):
        run.wait_for(WAITING)
        run.child("profilehouse.flows.server_process").kill()
        turn.release()
        assert run.status() == 0, run.output
    assert "Prefect's record of this run is incomplete" in run.output
    assert "Error" not in run.output
    assert value(home / "w.duckdb", "select count(*) from contributors") == 1


def test_own_server_ends_with_a_killed_run_and_is_shared_by_two(home):
    arguments = "run", "weekly-inbox", "--orchestrate", "--warehouse", "w.duckdb"
    with FileLock(home / "w.duckdb.lock") as turn:
        with in_background(home / "killed", *arguments, cwd=home) as killed:
            killed.wait_for(WAITING)
            assert killed.listening_on() == {"127.0.0.1"}
            server = killed.child("profilehouse.flows.server_process")
            assert server.environ()["PREFECT_SERVER_ANALYTICS_ENABLED"] == "false"
            killed.process.kill()
            eventually(lambda: not alive([server]))

        with (
            in_background(home / "one", *arguments, cwd=home) as one,
            in_background(home / "two", *arguments, cwd=home) as two,
        ):
            one.wait_for(WAITING)
            two.wait_for(WAITING)
            processes = one.family() + two.family()
            turn.release()
            assert (one.status(), two.status()) == (0, 0)
            assert (len(processes), alive(processes)) == (3, [])

    assert (one.output + two.output).count("as a Prefect flow on a local server") == 2
    assert value(home / "w.duckdb", "select count(*) from runs") == 1
    with closing(sqlite3.connect(home / "w.duckdb.prefect/prefect.db")) as database:
        recorded = database.execute("select count(*) from task_run where state_name = 'Completed'")
        assert recorded.fetchall() == [(len(STEPS) + 2,)]  # The second only plans and finds files.


def test_refusal_is_explained_and_an_older_server_is_pointed_out(team, home):
    with gateway(team) as front:
        front.answers["/flow_runs/"] = (403, b'{"detail": "Forbidden"}')
        refused = cli("run", "weekly-inbox", cwd=home, env=front.env)
        front.answers = {"/admin/version": (200, b'"3.6.0"')}
        older = cli("run", "weekly-inbox", cwd=home, env=front.env)
    (line,) = refused.stderr.splitlines()
    assert "refused a request: it answered 403 Forbidden. Check PREFECT_API_KEY" in line
    assert "server is version 3.6.0" in older.stderr
    assert "may record no task runs" in older.stderr
    assert ("1 loaded" in older.stdout, "Traceback" in older.stderr) == (True, False)
