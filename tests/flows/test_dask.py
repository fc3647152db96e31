import json
import os
import signal
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from pages import page
from repositories import Repo
from running import cli, save, value
from services import (
    Background,
    alive,
    eventually,
    in_background,
    python,
    reserved_port,
    s3_server,
    s3_store,
)
from snapshots import views_of

import profilehouse
from profilehouse.demo.collection import write_collection

pytestmark = pytest.mark.slow

# Each worker loads this. Files in CONTROLS make it misbehave.
PRELOAD = """
import os, socket, time
from pathlib import Path
from profilehouse.pipeline import cluster_worker
from profilehouse.pipeline.pages import batches

controls = Path(os.environ["CONTROLS"])
read, version, host = batches.read_batch, cluster_worker.version, socket.gethostname

def read_batch(batch):
    if (controls / "fail").exists():
        raise ValueError("varnhagen is unreadable")
    texts = read(batch)
    if (controls / "stall").exists():
        (note := controls / f"stalled-{os.getpid()}").touch()
        while note.exists() and (controls / "stall").exists():
            time.sleep(0.1)
    return texts

def dask_setup(worker):
    batches.read_batch = read_batch
    cluster_worker.version = lambda: "0.0.1" if (controls / "old").exists() else version()
    socket.gethostname = lambda: "elsewhere" if (controls / "far").exists() else host()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cluster")


@pytest.fixture(scope="module")
def s3(folder):
    with s3_server(folder) as server:
        s3_store(server).mkdir("shared")
        yield server


@pytest.fixture(scope="module")
def cluster(folder, s3):
    with dask_cluster(folder, "12", s3.env) as (address, _):
        yield address


@contextmanager
def dask_cluster(folder, names, env=None):
    """Gives the address, and the processes of the scheduler and of a worker for each name."""
    dask, note = [sys.executable, "-m", "dask"], folder / "scheduler.json"
    common = "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", note
    scheduler = [*dask, "scheduler", "--port", 0, *common]
    (folder / "misbehave.py").write_text(PRELOAD)
    worker = [*dask, "worker", "--nthreads", 1, "--preload", folder / "misbehave.py", *common]
    env = (env or {}) | {"CONTROLS": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)}
    with ExitStack() as stack:
        head = stack.enter_context(Background(folder / "scheduler.log", scheduler))
        workers = [stack.enter_context(Background(folder / f"{n}.log", worker, env)) for n in names]
        for each in workers:
            each.wait_for("Registered to")
        yield json.loads(note.read_text())["address"], [head, *workers]


@pytest.fixture(scope="module")
def pages(folder):
    write_collection(save(folder / "pages"), 80, 7)
    return folder / "pages"


@pytest.fixture(scope="module")
def local_views(folder, pages):
    profilehouse.run(pages, folder / "local.duckdb")
    return views_of(folder / "local.duckdb")


@pytest.fixture
def warehouse(tmp_path):
    return tmp_path / "w.duckdb"


@contextmanager
def workers_told_to(folder, control):
    (folder / control).touch()
    try:
        yield
    finally:
        for file in folder.glob(f"{control}*"):
            file.unlink()


def stalled_worker(folder):
    note = eventually(lambda: next(folder.glob("stalled-*"), None))
    return psutil.Process(int(note.name.removeprefix("stalled-")))


def reads_in(team):
    tasks = team.task_runs(team.last_run(), last="publish")
    return [task["state_name"] for name, task in tasks if name == "read_batch"]


@pytest.mark.parametrize("control", ["near", "far"])
def test_views_equal_a_local_runs(team, cluster, folder, pages, local_views, warehouse, control):
    with workers_told_to(folder, control):
        result = cli("run", pages, "--dask", cluster, "--warehouse", warehouse, env=team.env)
    assert "with 2 Dask workers." in result.stdout, result.stderr
    assert views_of(warehouse) == local_views
    assert reads_in(team) == ["Completed"] * 2


def test_local_cluster_is_private_and_ends_with_the_run(pages, local_views, warehouse, tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import profilehouse, sys\n"
        "print(profilehouse.run(*sys.argv[1:], dask='local', workers=2).ran)"
    )
    with Background(tmp_path / "log", [sys.executable, script, pages, warehouse]) as run:
        eventually(lambda: run.process.poll() is not None or [*tmp_path.glob("*.work/*/*.json")])
        assert run.listening_on() == {"127.0.0.1"}
        processes = run.family()
        assert (run.status(), alive(processes)) == (0, [])
    assert run.output == "as a Prefect flow on a local server, with 2 Dask workers\n"
    assert views_of(warehouse) == local_views


def test_pages_and_staging_in_a_bucket_and_kept_texts_parsed_again(team, cluster, s3, warehouse):
    store = s3_store(s3)
    store.pipe({f"shared/in/{n}.txt": page(f"Odile {n * 5}").encode() for n in "ABCD"})
    options = "--dask", cluster, "--staging", "s3://shared/staging", "--warehouse", warehouse
    assert "4 loaded" in cli("run", "s3://shared/in", *options, env=team.env | s3.env).stdout

    warehouse.with_name("words.toml").write_text('[synonyms]\nMemoizing = ["Caching"]')
    assert "Run 2" in cli("run", "s3://shared/in", *options, env=team.env | s3.env).stdout
    renamed = "select count(*) from contributor_skills where canonical_skill = 'Memoizing'"
    assert value(warehouse, renamed) == 4
    assert "kept_captures" in s3.output
    assert store.find("shared/staging") == []


def test_what_a_killed_run_staged_is_removed_by_the_next(team, cluster, folder, pages, tmp_path):
    arguments = "run", pages, "--dask", cluster, "--staging", "staging"
    with (
        workers_told_to(folder, "stall"),
        in_background(tmp_path / "log", *arguments, cwd=tmp_path, env=team.env) as run,
    ):
        eventually(lambda: len([*folder.glob("stalled-*")]) == 2)
        run.process.kill()
    assert [*tmp_path.glob("staging/*/*.parquet")]
    assert cli("run", pages, cwd=tmp_path).returncode == 0
    assert [*(tmp_path / "staging").iterdir()] == []


@pytest.mark.parametrize("control", ["near", "far"])
def test_ctrl_c_is_quiet_and_leaves_nothing_staged(team, cluster, folder, pages, tmp_path, control):
    arguments = "run", pages, "--dask", cluster, "--staging", "staging"
    with (
        workers_told_to(folder, "stall"),
        workers_told_to(folder, control),
        in_background(tmp_path / "log", *arguments, cwd=tmp_path, env=team.env) as run,
    ):
        eventually(lambda: len([*folder.glob("stalled-*")]) == 2)
        os.killpg(run.process.pid, signal.SIGINT)
        assert run.status() == 1
    assert run.output.endswith("Reading...\n\nAborted!\n")
    assert [*(tmp_path / "staging").iterdir()] == []


def test_workers_error_reaches_the_user_and_not_prefect(team, cluster, folder, pages, warehouse):
    with workers_told_to(folder, "fail"):
        result = cli("run", pages, "--dask", cluster, "--warehouse", warehouse, env=team.env)
    assert "Error: A Dask worker failed with ValueError: varnhagen is" in result.stderr
    run = team.last_run()
    eventually(
        lambda: any(task["state_type"] == "FAILED" for task in team.of_run("task_runs", run))
    )
    eventually(lambda: "WithheldError" in team.logs(run))
    assert "varnhagen" not in team.everything()
    assert not warehouse.exists()


def test_worker_with_another_version_is_refused(team, cluster, folder, pages, warehouse):
    with workers_told_to(folder, "old"):
        result = cli("run", pages, "--dask", cluster, "--warehouse", warehouse, env=team.env)
    assert result.returncode == 1
    assert "has profilehouse 0.0.1, and this machine has profilehouse" in result.stderr


def test_staging_that_workers_cannot_read_is_explained(team, cluster, pages, warehouse):
    options = "--dask", cluster, "--staging", "memory://staging", "--warehouse", warehouse
    assert "cannot read memory://staging/" in cli("run", pages, *options, env=team.env).stderr


def test_unreachable_cluster_is_explained(team, pages, tmp_path):
    with reserved_port() as port:
        result = cli("run", pages, "--dask", f"127.0.0.1:{port}", cwd=tmp_path, env=team.env)
    assert f"Error: The Dask cluster at 127.0.0.1:{port} cannot be used" in result.stderr
    assert "Traceback" not in result.stderr
    assert cli("status", cwd=tmp_path).stdout.count("failed: The Dask cluster") == 1


@pytest.mark.parametrize(("victim", "control"), [("worker", "far"), ("scheduler", "near")])
def test_cluster_lost_in_mid_run_publishes_nothing(team, pages, tmp_path, victim, control):
    script = (
        "import profilehouse.pipeline.cluster as cluster; cluster.SECONDS_FOR_A_WORKER = 2\n"
        "import profilehouse.__main__"
    )
    with (
        dask_cluster(tmp_path, "1") as (address, processes),
        workers_told_to(tmp_path, "stall"),
        workers_told_to(tmp_path, control),
    ):
        command = [sys.executable, "-c", script, "run", pages, "--dask", address]
        with Background(tmp_path / "log", command, team.env, cwd=tmp_path) as run:
            stalled_worker(tmp_path)
            processes[victim == "worker"].process.kill()
            assert run.status() == 1
    assert run.output.splitlines()[-1].startswith(f"Error: The Dask cluster at {address} ")
    assert "Traceback" not in run.output
    assert not [*tmp_path.rglob("*.duckdb")]


def test_missing_extra_says_how_to_install_it(tmp_path):
    script = "import sys; sys.modules['prefect_dask'] = None; import profilehouse.__main__"
    result = python(script, "run", "--dask", "local", cwd=tmp_path)
    assert result.stderr.startswith('Error: --dask needs the `dask` extra: run `pip install ".[')


def test_schedule_spreads_repositories_over_the_cluster(team, cluster, tmp_path):
    for name in ("pens", "lamps"):
        Repo.create(tmp_path / name).commit(f"Add {name}", {f"{name}.py": "count = 1\n"})
    arguments = "schedule", "--cron", "17 3 29 2 *", "--now", "--dask", cluster
    git = "--git", "pens", "--git", "lamps"
    with in_background(tmp_path / "log", *arguments, *git, cwd=tmp_path, env=team.env) as served:
        served.wait_for("Next run", times=2)
    assert "with 2 Dask workers." in served.output
    assert "2 commits" in served.output
    tasks = team.task_runs(team.last_run(), last="publish")
    assert [name for name, _ in tasks].count("read_repository") == 2


def test_killed_worker_loses_and_doubles_nothing(
    team, cluster, folder, pages, local_views, warehouse, tmp_path
):
    arguments = "run", pages, "--dask", cluster, "--warehouse", warehouse
    with in_background(tmp_path / "log", *arguments, env=team.env) as run:
        with workers_told_to(folder, "stall"):
            stalled_worker(folder).kill()  # It has staged its frames, and has not said so.
        assert run.status() == 0, run.output
    assert views_of(warehouse) == local_views
