import json
import os
import re
import signal
import socket
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from filelock import FileLock
from model_server import model_server
from pages import page
from repositories import Repo
from running import cli, invoke, query, save
from services import PrefectApi, alive, eventually, free_port, gateway, in_background, reserved_port

WAREHOUSE = "data/warehouse/profiles.duckdb"
RARELY = ("--cron", "17 3 29 2 *")
RUN_PROCESS = "--multiprocessing-fork"
WAITING = "Another run is writing"


def schedule(home, *arguments, env=None):
    return in_background(home / "log", "schedule", *arguments, cwd=home, env=env)


def deployment_of(api, served):
    served.wait_for("Next run")
    name = re.search(r"deployment profilehouse/([\w-]+)", served.output)[1]
    (found,) = api.post("/deployments/filter", deployments={"name": {"any_": [name]}})
    return found


def runs_of(api, deployment, *states):
    return api.flow_runs(*states, deployments={"id": {"any_": [deployment["id"]]}})


def asked_runs(api, deployment):
    return [run["state_name"] for run in runs_of(api, deployment) if not run["auto_scheduled"]]


def ask_for_run(api, deployment, minutes_ago=0, **parameters):
    due = (datetime.now(UTC) - timedelta(minutes=minutes_ago)).isoformat()
    state = {"type": "SCHEDULED", "state_details": {"scheduled_time": due}}
    path = f"/deployments/{deployment['id']}/create_flow_run"
    return api.post(path, state=state, parameters=parameters)


def states_of(api, run):
    address = f"{api.url}/flow_run_states/?flow_run_id={run['id']}"
    history = httpx.get(address, timeout=60, trust_env=False).json()
    return [state["name"] for state in sorted(history, key=lambda state: state["timestamp"])]


def set_state(api, run, **state):
    api.post(f"/flow_runs/{run['id']}/set_state", state=state)


def last_run(home):
    return json.loads(cli("status", "--json", cwd=home).stdout)["runs"][0]


def writers_lock(home):
    return FileLock(home / f"{WAREHOUSE}.lock")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one of --every and --cron"),
        (["--every", "1h", "--cron", "* * * * *"], "Give one of --every and --cron"),
        (["--every", "0s"], "Give from 1s"),
        (["--every", "soon"], "is no duration"),
        (["--every", "1h", "--timezone", "UTC"], "--timezone goes with --cron"),
        (["--cron", "* * * * *", "--timezone", "Mars/Olympus"], "is no time zone"),
    ],
)
def test_wrong_usage_is_explained(arguments, message):
    result = invoke("schedule", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_missing_path_is_told_at_once(tmp_path):
    result = invoke("schedule", tmp_path / "typo", "--every", "1h")
    assert (result.exit_code, "typo does not exist" in result.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize("cron", ["every day", "0 0 30 2 *", "0 0 6 * * *"])
def test_bad_cron_expression_is_explained(tmp_path, cron):
    result = invoke("schedule", tmp_path, "--cron", cron)
    assert result.exit_code == 2
    assert f"{cron!r} is no cron expression" in result.stderr


@pytest.mark.slow
def test_taken_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        result = cli("schedule", *RARELY, "--port", port, cwd=tmp_path)
    assert result.returncode == 1
    assert f"Error: Port {port} is taken" in result.stderr


@pytest.mark.slow
def test_own_server_fires_a_run_that_loads_a_file_dropped_in_later(tmp_path):
    port = free_port()
    api = PrefectApi(f"http://127.0.0.1:{port}/api")
    with schedule(tmp_path, "--every", "5s", "--port", port) as served:
        served.wait_for("Nothing new")
        assert f"Prefect's UI: http://127.0.0.1:{port}\n" in served.output
        assert "<html" in httpx.get(f"http://127.0.0.1:{port}/v2/", trust_env=False).text
        ui = httpx.get(f"http://127.0.0.1:{port}/ui-settings", trust_env=False).json()
        assert ui["api_url"] == api.url
        page_elsewhere = {"origin": "https://elsewhere.example"}
        answer = httpx.get(f"{api.url}/health", headers=page_elsewhere, trust_env=False)
        assert "access-control-allow-origin" not in answer.headers
        save(tmp_path / "data/raw", odile=page())
        served.wait_for("1 loaded")
        assert query(tmp_path / WAREHOUSE, "select name from contributors") == [
            ("Odile Varnhagen",)
        ]
        assert all(run["auto_scheduled"] for run in api.flow_runs("COMPLETED"))
        assert cli("status", "--max-age", "1h", cwd=tmp_path).returncode == 0
        processes = served.family()
        os.killpg(served.process.pid, signal.SIGINT)
        assert served.status() == 0
        eventually(lambda: not alive(processes))
    assert "Traceback" not in served.output


@pytest.mark.slow
def test_restart_after_sigkill_recovers_and_so_does_a_lost_server(tmp_path):
    save(tmp_path / "data/raw", odile=page())
    port = free_port()
    api, arguments = PrefectApi(f"http://127.0.0.1:{port}/api"), (*RARELY, "--now", "--port", port)
    with writers_lock(tmp_path), schedule(tmp_path, *arguments) as killed:
        killed.wait_for(WAITING)
        assert killed.listening_on() == {"127.0.0.1"}
        processes = killed.family()
        killed.process.kill()
        eventually(lambda: not alive(processes))

    with writers_lock(tmp_path) as turn, schedule(tmp_path, *arguments) as served:
        served.wait_for(WAITING)
        assert len(api.flow_runs("CRASHED")) == 1
        assert "already running" in cli("schedule", *RARELY, cwd=tmp_path).stderr

        served.child("profilehouse.flows.server_process").kill()
        turn.release()
        served.wait_for("Next run", times=2)
        assert "1 loaded" in served.output
        assert len(api.flow_runs("COMPLETED")) == 1, "the run in hand found its server again"
        assert len(served.output.splitlines()) < 20, served.output
        assert "as a Prefect flow on a local server" in cli("run", cwd=tmp_path).stdout
        processes = served.family()
        served.process.terminate()
        assert served.status() == 0
        eventually(lambda: not alive(processes))


@pytest.mark.slow
def test_failed_run_shows_as_failed_and_the_next_still_fires(team, tmp_path):
    inbox = save(tmp_path / "data/raw", notes="Not a profile.")
    with schedule(tmp_path, "--every", "5s", env=team.env) as served:
        served.wait_for("The run failed: Every file was rejected")
        eventually(lambda: runs_of(team, deployment_of(team, served), "FAILED"))
        assert last_run(tmp_path)["outcome"] == "failed"
        save(inbox, odile=page())
        served.wait_for("1 loaded")
        served.process.terminate()
        served.status()
    assert deployment_of(team, served)["paused"]


@pytest.mark.slow
def test_missed_runs_become_one_and_no_crash_cancel_or_suspension_blocks_the_next(team, tmp_path):
    save(tmp_path / "data/raw", odile=page())
    with (
        writers_lock(tmp_path) as turn,
        schedule(tmp_path, *RARELY, "--now", env=team.env) as served,
    ):
        served.wait_for(WAITING)
        deployment = deployment_of(team, served)
        latest, *_ = [ask_for_run(team, deployment, minutes) for minutes in (1, 2, 3)]
        served.child(RUN_PROCESS).kill()
        served.wait_for(WAITING, times=2)
        assert "status code: -9" in last_run(tmp_path)["message"]
        assert asked_runs(team, deployment) == ["Crashed", "Running", "Skipped", "Skipped"]

        set_state(team, latest, type="CANCELLING")
        served.wait_for("cancelled in Prefect")
        assert states_of(team, latest)[-3:] == ["Running", "Cancelling", "Cancelled"]

        suspended = ask_for_run(team, deployment)
        served.wait_for(WAITING, times=3)
        details = {"pause_reschedule": True}
        set_state(team, suspended, type="PAUSED", name="Suspended", state_details=details)
        turn.release()
        served.wait_for("suspended in Prefect")
        team.post(f"/flow_runs/{suspended['id']}/resume")
        eventually(lambda: states_of(team, suspended)[-1] == "Completed")
    assert query(tmp_path / WAREHOUSE, "select count(*) from contributors") == [(1,)]
    after_the_kill = served.output.partition("cancelled in Prefect")[2]
    assert ("Traceback" in served.output, "memory" in after_the_kill) == (False, False)


@pytest.mark.slow
def test_ctrl_c_in_mid_run_stops_the_run_too(team, tmp_path):
    with writers_lock(tmp_path), schedule(tmp_path, *RARELY, "--now", env=team.env) as served:
        served.wait_for(WAITING)
        deployment, processes = deployment_of(team, served), served.family()
        os.killpg(served.process.pid, signal.SIGINT)
        assert served.status() == 0
        eventually(lambda: not alive(processes))
    assert served.output.endswith("Waiting for it to finish.\nStopped.\n")
    assert asked_runs(team, deployment) == ["Cancelled"]
    assert last_run(tmp_path)["message"] == "The run was stopped."


@pytest.mark.slow
def test_two_warehouses_share_a_server_and_each_keeps_its_zone(team, tmp_path):
    homes = [save(tmp_path / name) for name in ("one", "two")]
    with (
        schedule(homes[0], *RARELY, "--timezone", "Asia/Tokyo", env=team.env) as one,
        schedule(homes[1], *RARELY, env=team.env) as two,
    ):
        assert deployment_of(team, one)["id"] != deployment_of(team, two)["id"]
        assert "-02-29 03:17:00 JST" in one.output
        assert "-02-29 03:17:00 UTC" in two.output


@pytest.mark.slow
def test_deleted_deployment_comes_back_and_a_refusal_is_told_once(team, tmp_path):
    with gateway(team) as front:
        front.answers["/deployments/"] = (403, b'{"detail": "Forbidden"}')
        refused = cli("schedule", *RARELY, cwd=tmp_path, env=front.env)
        (line,) = refused.stderr.splitlines()
        assert (refused.returncode, "refused a request: it answered 403" in line) == (1, True)

        front.answers = {"/admin/version": (200, b'"3.6.0"')}
        assert "of 3.6.14 or later" in cli("schedule", *RARELY, cwd=tmp_path, env=front.env).stderr

        front.answers = {"/set_state": (403, b'{"detail": "Forbidden"}')}
        with schedule(tmp_path, *RARELY, env=front.env) as served:
            deleted = deployment_of(team, served)
            httpx.delete(f"{team.url}/deployments/{deleted['id']}", timeout=60, trust_env=False)
            served.wait_for("deleted in Prefect, and is registered again")
            ask_for_run(team, deployment_of(team, served))
            served.wait_for("it answered 403")
            front.answers = {}
            served.wait_for("Nothing new")
    assert (served.output.count("answered 403"), "Traceback" in served.output) == (1, False)


@pytest.mark.slow
def test_runs_obey_their_parameters_and_prefect_gets_no_password(team, tmp_path):
    page_file = save(tmp_path / "pages", varnhagen=page()) / "varnhagen.txt"
    repository = Repo.create(tmp_path / "clone")
    repository.commit("Add a pen", {"pen.py": "ink = 1\n"})
    with reserved_port() as port:
        git = "--git", f"http://me:hunter2@127.0.0.1:{port}/acme/lantern", "--git", "clone"
        with schedule(tmp_path, page_file, *RARELY, "--now", *git, env=team.env) as served:
            served.wait_for("Next run", times=2)
            deployment = deployment_of(team, served)
            assert len(runs_of(team, deployment, "FAILED")) == 1
            assert "acme/lantern" in last_run(tmp_path)["message"]
            commits = "select source, commits from contributors order by source"
            assert query(tmp_path / WAREHOUSE, commits) == [("git", 1), ("page", 6)]

            repository.commit("Fix the pen", {"pen.py": "ink = 2\n"})
            ask_for_run(team, deployment, repos=["clone"], export="fresh")
            served.wait_for("Next run", times=3)
    assert len(runs_of(team, deployment, "COMPLETED")) == 1
    assert query(tmp_path / WAREHOUSE, commits) == [("git", 2), ("page", 6)]
    assert (tmp_path / "fresh/contributors.parquet").exists()
    assert "hunter2" not in served.output + team.everything()
    assert "varnhagen" not in team.everything()


@pytest.mark.slow
def test_a_schedule_keeps_the_digest_and_the_rewritten_texts_fresh(tmp_path):
    repo = Repo.create(tmp_path / "lamp", remote="https://git.example/acme/lamp.git")
    repo.commit("feat: add a timer", {"timer.py": "ticks = 1\n"})
    with model_server(lambda facts: f"{facts} That is all.") as server:
        model = ("--endpoint", server.endpoint, "--model", "tiny")
        options = ("--git", repo.path, "--digest", "digest.md", "--port", free_port())
        with schedule(tmp_path, *RARELY, "--now", *options, *model) as served:
            served.wait_for("1 of 1 texts rewritten")
    assert query(tmp_path / WAREHOUSE, "select summary_model from contributors") == [("tiny",)]
    assert (tmp_path / "digest.md").read_text().startswith("# ")
