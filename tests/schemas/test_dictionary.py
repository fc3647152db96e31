import runpy
from pathlib import Path

import pytest
from pages import page
from running import query, save

import profilehouse
from profilehouse.schemas.pages import parsed

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionary")
    return profilehouse.run(save(folder / "in", a=page()), folder / "w.duckdb").warehouse


@pytest.fixture(scope="module")
def columns(loaded):
    listed = """
        select table_name, column_name, data_type, comment from duckdb_columns()
        where schema_name = 'main' and not internal
    """
    return {(table, column): rest for table, column, *rest in query(loaded, listed)}


def test_every_view_table_and_column_has_a_comment(loaded, columns):
    assert [name for name, (_, comment) in columns.items() if not comment] == []
    relations = """
        select view_name, comment from duckdb_views() where not internal
        union all select table_name, comment from duckdb_tables() where schema_name = 'main'
    """
    assert [name for name, comment in query(loaded, relations) if "row" not in comment] == []


def test_a_view_with_a_contributor_has_the_name(loaded, columns):
    views = [view for (view,) in query(loaded, "select view_name from duckdb_views()")]
    nameless = [v for v in views if (v, "contributor_id") in columns and (v, "name") not in columns]
    assert nameless == ["source_files"]


def test_every_column_has_a_type_that_any_notebook_reads(columns):
    plain = {"BIGINT", "BOOLEAN", "DATE", "DOUBLE", "INTEGER", "TIMESTAMP", "VARCHAR"}
    plain |= {"BIGINT[]", "VARCHAR[]"}
    assert {name: kind for name, (kind, _) in columns.items() if kind not in plain} == {}


@pytest.mark.parametrize(
    "table",
    [parsed.CONTRIBUTORS, parsed.COMMITS_PER_MONTH, parsed.QUALITY_METRICS],
    ids=lambda t: t.name,
)
def test_a_views_types_are_those_that_were_validated(columns, table):
    shared = [column for column in table.columns if (table.name, column.name) in columns]
    assert len(shared) > 3
    assert [columns[table.name, c.name][0] for c in shared] == [c.type for c in shared]


def test_the_dictionary_in_the_docs_is_up_to_date(loaded):
    dictionary = runpy.run_path(str(DOCS / "write_dictionary.py"))["dictionary"]
    assert dictionary(loaded) == (DOCS / "dictionary.md").read_text("utf-8"), "run `make docs`"
