import pytest
from pages import page
from running import cli, save
from services import python, reserved_port

FIND = (
    "import sys\n"
    "from profilehouse.flows.settings import configured_server\n"
    "print(getattr(configured_server(), 'url', None), 'prefect' in sys.modules)"
)
URL = "http://prefect.invalid/api"  # Only read, never called.
PROFILES = f'active = "{{}}"\n[profiles.team]\nPREFECT_API_URL = "{URL}"\n[profiles.alone]\n'


def found_with(folder, files, **env):
    for name, text in files.items():
        (folder / name).write_text(text)
    return python(FIND, cwd=folder, env={"PREFECT_HOME": str(folder)} | env).stdout.split()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "env"),
    [
        ({}, {"PREFECT_API_URL": URL}),
        ({".env": f"PREFECT_API_URL={URL}"}, {}),
        ({"prefect.toml": f'api.url = "{URL}"'}, {}),
        ({"pyproject.toml": f'[tool.prefect]\napi.url = "{URL}"'}, {}),
        ({"profiles.toml": PROFILES.format("team")}, {}),
        ({"profiles.toml": PROFILES.format("alone")}, {"PREFECT_PROFILE": "team"}),
    ],
)
def test_configured_server_is_found(tmp_path, files, env):
    assert found_with(tmp_path, files, **env) == [URL, "True"]


def test_other_settings_do_not_cost_an_import_of_prefect(tmp_path):
    files = {"profiles.toml": PROFILES.format("alone"), ".env": "A=1", "pyproject.toml": "[tool]"}
    assert found_with(tmp_path, files) == ["None", "False"]


@pytest.mark.slow
def test_run_without_a_server_stays_in_process(tmp_path):
    script = "import profilehouse, sys; print(profilehouse.run('in').ran, 'prefect' in sys.modules)"
    save(tmp_path / "in", odile=page())
    assert python(script, cwd=tmp_path).stdout == "in process False\n"


@pytest.mark.slow
def test_unreachable_server_is_named_without_its_password(tmp_path):
    save(tmp_path / "in", odile=page())
    with reserved_port() as port:
        env = {"PREFECT_API_URL": f"http://me:hunter2@127.0.0.1:{port}/api"}
        result = cli("run", "in", cwd=tmp_path, env=env)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert f"The Prefect server at http://127.0.0.1:{port}/api cannot be reached" in line
    assert "cannot be reached" in " ".join(cli("status", cwd=tmp_path).stdout.split())


@pytest.mark.parametrize(
    "use", ["profilehouse.run()", "from profilehouse.flows import refresh_warehouse"]
)
def test_usage_reports_are_off_before_prefect_is_imported(tmp_path, use):
    script = f"""
import os, sys
import profilehouse

names = "DO_NOT_TRACK", "PREFECT_SERVER_ANALYTICS_ENABLED"
del os.environ[names[0]], os.environ[names[1]]

def stop_at_prefect(event, arguments):
    if event == "import" and arguments[0].startswith("prefect"):
        print(*map(os.environ.get, names), flush=True)
        os._exit(0)

sys.addaudithook(stop_at_prefect)
{use}
"""
    assert python(script, cwd=tmp_path, env={"PREFECT_API_URL": URL}).stdout == "1 false\n"
