import pytest
from pages import page
from running import cli, save
from services import python, reserved_port

FIND = (
    "import sys\n"
    "from profilehouse.flows.prefect_settings import configured_url\n"
    "print(configured_url(), 'prefect' in sys.modules)"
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
    assert "cannot be reached" in cli("status", cwd=tmp_path).stdout


@pytest.mark.slow
def test_usage_reports_are_off_before_prefect_is_imported(tmp_path):
    script = """
import os, sys
import profilehouse
from profilehouse.flows.prefect_settings import NO_USAGE_REPORTS

for name in NO_USAGE_REPORTS:
    del os.environ[name]

def stop_at_prefect(event, arguments):
    if event == "import" and arguments[0].startswith("prefect"):
        print(os.environ.get("DO_NOT_TRACK"), flush=True)
        os._exit(0)

sys.addaudithook(stop_at_prefect)
profilehouse.run(orchestrate=sys.argv[1] == "True")
"""
    assert python(script, False, cwd=tmp_path, env={"PREFECT_API_URL": URL}).stdout == "1\n"
    assert python(script, True, cwd=tmp_path).stdout == "1\n"
