"""The cookbook and the notebook, run on the demo."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from running import query

import profilehouse
from profilehouse.warehouse.scripts import models

PROJECT = Path(__file__).parents[2]
NOTEBOOK = PROJECT / "examples/three_questions.ipynb"
COOKBOOK = (PROJECT / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^## (.+?)\n.*?```sql\n(.+?)```", COOKBOOK, re.DOTALL | re.MULTILINE))


def test_every_query_of_the_cookbook_is_found():
    assert len(RECIPES) == COOKBOOK.count("```sql") > 0


@pytest.mark.parametrize("question", RECIPES)
@pytest.mark.slow
def test_a_cookbook_query_returns_rows(demo, question):
    assert query(demo, RECIPES[question])


def test_every_view_is_explained_outside_the_dictionary():
    pages = set(PROJECT.glob("docs/*.md")) - {PROJECT / "docs/dictionary.md"}
    named = {word for page in pages for word in re.findall(r"`(\w+)`", page.read_text("utf-8"))}
    assert {view.name for view in models("views")} - named == set()


def test_the_notebook_is_saved_without_outputs():
    assert not any(cell.get("outputs") for cell in nbformat.read(NOTEBOOK, 4).cells)


@pytest.mark.slow
def test_the_notebook_draws_three_charts_from_the_export(demo, tmp_path, monkeypatch):
    profilehouse.export(tmp_path / "export", demo)
    monkeypatch.setenv("PROFILEHOUSE_EXPORT", str(tmp_path / "export"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=120).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
