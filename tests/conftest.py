import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.update(
    DO_NOT_TRACK="1",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
    PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS="false",
    RUNTIME__DLTHUB_TELEMETRY="false",
    AWS_EC2_METADATA_DISABLED="true",
    COLUMNS="100",  # Answers wrap alike in any terminal, and in parallel workers.
)
for inherited in ("PREFECT_API_URL", "PREFECT_PROFILE", "PROFILEHOUSE_WAREHOUSE"):
    os.environ.pop(inherited, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_prefect_home(tmp_path_factory):
    """A developer's own Prefect profile must not send test runs to their server."""
    os.environ["PREFECT_HOME"] = str(tmp_path_factory.mktemp("prefect-home"))


@pytest.fixture(scope="session")
def shared():
    """The folder of real pages and their answers, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "answers").is_dir():
        if os.environ.get("CI"):
            pytest.fail(f"CI must check the real pages, but {folder} is missing")
        pytest.skip("the real pages in ../shared are absent")
    return folder


@pytest.fixture
def warehouse(tmp_path):
    return tmp_path / "warehouse" / "profiles.duckdb"


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture(scope="session")
def full_warehouse(tmp_path_factory):
    """Pages, git history and a roster, so that every table of the star has rows."""
    from full_warehouse import write_full_warehouse

    return write_full_warehouse(tmp_path_factory.mktemp("full"))


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    from running import invoke

    warehouse = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    assert invoke("demo", "--no-orchestrate", "--warehouse", warehouse).exit_code == 0
    return warehouse


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    from town import CAPTURED_AT, write_town

    import profilehouse

    folder = tmp_path_factory.mktemp("town")
    pages, repos = write_town(folder)
    summary = profilehouse.run(pages, folder / "town.duckdb", repos=repos, captured_at=CAPTURED_AT)
    return summary.warehouse


@pytest.fixture(scope="session")
def lantern(tmp_path_factory):
    from lantern import write_lantern

    return write_lantern(tmp_path_factory.mktemp("lantern"))
