"""A program written against a release keeps working."""

import json
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return runpy.run_path(str(HERE / "surface.py"))["surface"](tmp_path_factory.mktemp("surface"))


@pytest.mark.parametrize("part", ["commands", "functions", "columns"])
@pytest.mark.parametrize("release", sorted(HERE.glob("release-*.json")), ids=lambda f: f.stem)
def test_all_that_a_release_offered_is_still_there(release, part, today):
    promised = json.loads(release.read_text())[part]
    assert len(promised) > 30
    assert sorted(set(promised) - set(today[part])) == []
