"""A program written against a release keeps working, unless the changelog says what to do."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import pytest

import profilehouse

HERE = Path(__file__).parent
BREAKS = tomllib.loads((HERE / "breaks.toml").read_text())
CHANGELOG = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return runpy.run_path(str(HERE / "surface.py"))["surface"](tmp_path_factory.mktemp("surface"))


def is_given_up(promise):
    patterns = (one for breaks in BREAKS.values() for own in breaks.values() for one in own)
    return any(re.fullmatch(re.escape(one).replace(r"\*", ".*"), promise) for one in patterns)


@pytest.mark.parametrize("part", ["commands", "functions", "columns"])
@pytest.mark.parametrize("release", sorted(HERE.glob("release-*.json")), ids=lambda f: f.stem)
def test_all_that_a_release_offered_is_still_there(release, part, today):
    promised = [one for one in json.loads(release.read_text())[part] if not is_given_up(one)]
    assert len(promised) > 30
    assert sorted(set(promised) - set(today[part])) == []


@pytest.mark.parametrize("version", BREAKS)
def test_the_changelog_announces_every_break(version):
    part = CHANGELOG.split(f"\n## {version}")[1].split("\n## ")[0]
    assert [name for name in BREAKS[version] if f"`{name}" not in part] == []


def test_the_changelog_opens_with_this_version():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]
    newest = re.search(r"^## (\S+)", CHANGELOG, re.MULTILINE)[1]
    assert newest == project["version"] == profilehouse.__version__
