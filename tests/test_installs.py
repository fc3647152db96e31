"""The package as users get it, outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import pytest
from pages import page
from running import save

import profilehouse

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder, *install):
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin" / "python"
    if uv := shutil.which("uv"):
        call(uv, "pip", "install", "--compile-bytecode", "--python", python, *install)
    else:
        call(sys.executable, "-m", "pip", "--python", python, "install", *install)
    return folder / "bin"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone") / "profilehouse"
    call("git", "clone", "--quiet", "-c", "core.symlinks=false", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone):
    call(sys.executable, "-m", "build", "--wheel", "--outdir", clone.parent, clone)
    return next(clone.parent.glob("*.whl"))


def test_the_wheel_holds_every_source_file(clone, wheel):
    setup = tomllib.loads((clone / "pyproject.toml").read_text())["tool"]["setuptools"]
    folders = [folder for folder in setup["package-dir"].values() if "/" not in folder]
    sources = {
        f"profilehouse/{file}" for file in call("git", "ls-files", *folders, cwd=clone).split()
    }
    assert len(sources) > 100
    assert sources - set(zipfile.ZipFile(wheel).namelist()) == set()


def check_that_it_works(scripts, folder):
    command = scripts / "profilehouse"
    save(folder / "data" / "raw", a=page())
    assert "1 loaded" in call(command, "run", cwd=folder)
    assert "Prefect" in call(command, "demo", "--pages", "40", cwd=folder)
    people = call(command, "sql", "select name from contributors", "--format", "csv", cwd=folder)
    assert people == "name\nOdile Varnhagen\n"
    found = (
        "import importlib.util as u; print(u.find_spec('sql'), u.find_spec('profilehouse').origin)"
    )
    assert call(scripts / "python", "-c", found, cwd=folder).startswith(f"None {scripts.parent}")


def test_a_wheel_works_with_only_its_own_dependencies(wheel, tmp_path):
    scripts = new_environment(tmp_path / "env", wheel, "-c", ROOT / "requirements" / "run.txt")
    check_that_it_works(scripts, tmp_path)


def test_a_git_url_works(clone, tmp_path):
    scripts = new_environment(tmp_path / "env", "--no-deps", f"git+{clone.as_uri()}")
    # The wheel's test installs the dependencies afresh, so this one borrows them.
    site = next(scripts.parent.glob("lib/python*/site-packages"))
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    check_that_it_works(scripts, tmp_path)


def test_every_view_reads_in_duckdb_1_4(tmp_path, inbox, warehouse):
    git_profile = ROOT / "tests" / "promises" / "formats" / "git-profile-1.json"
    profilehouse.run([save(inbox, a=page(), b=page(summary="Again.")), git_profile], warehouse)
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True)\n"
        "for (name,) in db.sql('show tables').fetchall(): db.sql(f'from {name}').fetchall()\n"
        "print(duckdb.__version__[:3], *db.sql('select sum(commits) from captures').fetchone())"
    )
    scripts = new_environment(tmp_path / "env", "duckdb==1.4.*")
    assert call(scripts / "python", "-c", script, warehouse) == "1.4 13\n"
