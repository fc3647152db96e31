"""The flow as a Prefect user has it: called from a script, served, and deployed to a work pool."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import page
from running import save, value
from services import Background, eventually, python

pytestmark = pytest.mark.slow

PREFECT = [sys.executable, "-m", "prefect"]
PEOPLE = "select count(*) from contributors"
SCRIPT = """
from pathlib import Path
from profilehouse import ProfilehouseError
from profilehouse.flows import refresh_warehouse

summary = refresh_warehouse([Path("in/varnhagen.txt")], "w.duckdb", captured_at="2026-01-31")
print(summary.loaded, summary.ran)
try:
    refresh_warehouse(["in/quillfeather.txt"], "other.duckdb")
except ProfilehouseError as error:
    print(error)
"""


def finished_run(api, name, **parameters):
    named = {"name": {"any_": [name]}}
    (deployment,) = eventually(lambda: api.post("/deployments/filter", deployments=named))
    run = api.post(f"/deployments/{deployment['id']}/create_flow_run", parameters=parameters)
    own = {"id": {"any_": [run["id"]]}, "end_time": {"is_null_": False}}
    return eventually(lambda: api.post("/flow_runs/filter", flow_runs=own))[0]


def test_script_gets_the_summary_or_the_error_and_prefect_no_pages_path(team, tmp_path):
    save(tmp_path / "in", varnhagen=page(), quillfeather="Not a profile.")
    result = python(SCRIPT, cwd=tmp_path, env=team.env)
    assert result.stdout.startswith("1 as a Prefect flow\nEvery file was rejected."), result.stderr
    assert value(tmp_path / "w.duckdb", "select captured_at::date::text from captures") == (
        "2026-01-31"
    )
    assert team.last_run()["state_name"] == "Failed"
    assert team.last_run()["parameters"]["sources"] == ["(1 not shown)"]
    assert [name for name in ("varnhagen", "quillfeather") if name in team.everything()] == []


def test_served_flow_obeys_a_runs_parameters(team, tmp_path):
    save(tmp_path / "in", odile=page())
    script = "from profilehouse.flows import refresh_warehouse; refresh_warehouse.serve('served')"
    env = team.env | {"PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    with Background(tmp_path / "log", [sys.executable, "-c", script], env, cwd=tmp_path) as served:
        run = finished_run(team, "served", sources=["in"], warehouse="w.duckdb")
    assert run["state_name"] == "Completed", served.output
    assert value(tmp_path / "w.duckdb", PEOPLE) == 1


def test_prefect_yaml_deploys_to_a_process_worker(team, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "prefect.yaml", tmp_path)
    save(tmp_path / "data/raw", odile=page())
    monkeypatch.setenv("PREFECT_API_URL", team.url)
    monkeypatch.setenv("PREFECT_WORKER_QUERY_SECONDS", "1")
    team.post("/work_pools/", name="profilehouse", type="process")
    subprocess.run([*PREFECT, "--no-prompt", "deploy", "--all"], cwd=tmp_path, check=True)
    command = [*PREFECT, "worker", "start", "--pool", "profilehouse", "--type", "process"]
    with Background(tmp_path / "log", command, cwd=save(tmp_path / "elsewhere")) as worker:
        run = finished_run(team, "refresh", export="export", report="report")
        assert run["state_name"] == "Completed", worker.output
        tasks = {name for name, _ in team.task_runs(run, last="write_report")}
        eventually(lambda: "contributors 1." in team.logs(run))

        (tmp_path / "data/warehouse/words.toml").write_text("[synonyms]\nVarnhagen = 7")
        failed = finished_run(team, "refresh")
        eventually(lambda: "FailedRun" in team.logs(failed))  # The last thing that it logs.
    assert tasks > {"find_new_files", "read_batch", "build_star", "publish", "write_export"}
    assert value(tmp_path / "data/warehouse/profiles.duckdb", PEOPLE) == 1
    assert (tmp_path / "export/contributors.parquet").exists()
    assert (tmp_path / "report/index.html").exists()
    assert (failed["state_name"], "words.toml" in worker.output) == ("Failed", True)
    assert "words.toml" not in team.everything()
