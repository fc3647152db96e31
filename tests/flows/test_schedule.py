import json
import os
import re
import signal
import socket
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from filelock import FileLock
from pages import page
from repositories import Repo
from running import cli, invoke, query, save
from services import PrefectApi, alive, eventually, free_port, in_background, team_server

WAREHOUSE = "data/warehouse/profiles.duckdb"
RARELY = ("--cron", "17 3 29 2 *")
RUN_PROCESS = "profilehouse.flows.scheduled_run"
WAITING = "Another run is writing"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with team_server(tmp_path_factory.mktemp("team")) as api:
        yield api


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


def ask_for_run(api, deployment, minutes_ago=0):
    due = (datetime.now(UTC) - timedelta(minutes=minutes_ago)).isoformat()
    state = {"type": "SCHEDULED", "state_details": {"scheduled_time": due}}
    return api.post(f"/deployments/{deployment['id']}/create_flow_run", state=state)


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
@pytest.mark.parametrize("cron", ["every day", "0 0 30 2 *"])
def test_bad_cron_expression_is_explained(tmp_path, cron):
    result = cli("schedule", "--cron", cron, cwd=tmp_path)
    assert result.returncode == 2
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
        save(tmp_path / "data/raw", odile=page())
        served.wait_for("1 loaded")
        assert query(tmp_path / WAREHOUSE, "select name from contributors") == [
            ("Odile Varnhagen",)
        ]
        assert all(run["auto_scheduled"] for run in api.flow_runs("COMPLETED"))
        assert cli("status", "--max-age", "1h", cwd=tmp_path).returncode == 0
        processes = served.family()
        os.killpg(served.process.pid, signal.SIGINT)
        assert (served.status(), alive(processes)) == (0, [])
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

    with schedule(tmp_path, *arguments) as served:
        served.wait_for("1 loaded")
        assert len(api.flow_runs("CRASHED")) == 1
        assert "already running" in cli("schedule", *RARELY, cwd=tmp_path).stderr
        assert "as a Prefect flow on a local server" in cli("run", cwd=tmp_path).stdout

        served.child("profilehouse.flows.server_process").kill()
        served.wait_for("Prefect's UI", times=2)
        ask_for_run(api, deployment_of(api, served))
        served.wait_for("Nothing new")
        processes = served.family()
        served.process.terminate()
        assert (served.status(), alive(processes)) == (0, [])


@pytest.mark.slow
def test_failed_run_shows_as_failed_and_the_next_still_fires(team, tmp_path):
    inbox = save(tmp_path / "data/raw", notes="Not a profile.")
    with schedule(tmp_path, "--every", "5s", env=team.env) as served:
        served.wait_for("The run failed: Every file was rejected")
        assert runs_of(team, deployment_of(team, served), "FAILED")
        assert last_run(tmp_path)["outcome"] == "failed"
        save(inbox, odile=page())
        served.wait_for("1 loaded")
        served.process.terminate()
        served.status()
    assert deployment_of(team, served)["paused"]


@pytest.mark.slow
def test_missed_runs_become_one_and_a_crash_or_a_cancel_blocks_none(team, tmp_path):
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
        assert "process ended (status -9)" in last_run(tmp_path)["message"]
        assert asked_runs(team, deployment) == ["Crashed", "Running", "Skipped", "Skipped"]

        team.post(f"/flow_runs/{latest['id']}/set_state", state={"type": "CANCELLING"})
        served.wait_for("cancelled in Prefect")
        turn.release()
        ask_for_run(team, deployment)
        served.wait_for("1 loaded")
        assert asked_runs(team, deployment)[:3] == ["Completed", "Crashed", "Cancelled"]


@pytest.mark.slow
def test_ctrl_c_in_mid_run_stops_the_run_too(team, tmp_path):
    with writers_lock(tmp_path), schedule(tmp_path, *RARELY, "--now", env=team.env) as served:
        served.wait_for(WAITING)
        deployment, processes = deployment_of(team, served), served.family()
        os.killpg(served.process.pid, signal.SIGINT)
        assert (served.status(), alive(processes)) == (0, [])
    assert served.output.endswith("Waiting for it to finish.\nStopped.\n")
    assert asked_runs(team, deployment) == ["Crashed"]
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
def test_bad_repository_fails_the_run_while_the_rest_loads(team, tmp_path):
    save(tmp_path / "data/raw", odile=page())
    repository = Repo.create(tmp_path / "clone")
    repository.commit("Add a pen", {"pen.py": "ink = 1\n"})
    arguments = *RARELY, "--now", "--git", "nowhere", "--git", "clone"
    with schedule(tmp_path, *arguments, env=team.env) as served:
        served.wait_for("The run failed: nowhere")
        deployment = deployment_of(team, served)
        assert len(runs_of(team, deployment, "FAILED")) == 1
        assert last_run(tmp_path)["message"].startswith("nowhere")
        commits = "select source, commits from contributors order by source"
        assert query(tmp_path / WAREHOUSE, commits) == [("git", 1), ("page", 6)]

        repository.commit("Fix the pen", {"pen.py": "ink = 2\n"})
        ask_for_run(team, deployment)
        served.wait_for("Run 2 finished")
        assert query(tmp_path / WAREHOUSE, commits) == [("git", 2), ("page", 6)]
