"""What holds for every analysis view."""

import re

import pytest
from running import query

import profilehouse
from profilehouse.demo.collection import write_collection
from profilehouse.warehouse.scripts import models

PLAIN_TYPES = {
    "BIGINT",
    "BOOLEAN",
    "DATE",
    "DOUBLE",
    "INTEGER",
    "TIMESTAMP",
    "VARCHAR",
    "VARCHAR[]",
}
VIEWS = {view.name: view for view in models("views")}
# The others tell of the runs themselves, so they depend on the order of loading.
ANALYSIS_VIEWS = [
    name
    for name, view in VIEWS.items()
    if view.subject != "operations" and name not in ("captures", "contributor_changes")
]


@pytest.fixture(scope="module")
def warehouses(tmp_path_factory):
    """The same pages, loaded at once and in two runs from the end."""
    folder = tmp_path_factory.mktemp("orders")
    write_collection(folder / "pages", 200, 3)
    files = sorted((folder / "pages").iterdir())
    for name, runs in (("once", [files]), ("twice", [files[120:], files[:120]])):
        for batch in runs:
            profilehouse.run(batch, folder / f"{name}.duckdb", captured_at="2026-07-02")
    return folder / "once.duckdb", folder / "twice.duckdb"


@pytest.mark.parametrize("view", ANALYSIS_VIEWS)
def test_rows_do_not_depend_on_the_order_of_loading(warehouses, view):
    sql = f"select columns(lambda c: not ends_with(c, '_id')) from {view} order by all"
    once, twice = (query(warehouse, sql) for warehouse in warehouses)
    assert once == twice


@pytest.mark.parametrize("view", ANALYSIS_VIEWS)
def test_columns_are_plain_and_described(warehouses, view):
    sql = """
        select column_name, data_type, comment from duckdb_columns()
        where schema_name = 'main' and table_name = ?
    """
    names, types, comments = zip(*query(warehouses[0], sql, view), strict=True)
    assert set(types) <= PLAIN_TYPES
    assert all(comments)
    assert VIEWS[view].own_meanings.keys() - {"Other columns"} <= set(names)
    assert "name" in names or "contributor_id" not in names


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_calls_if_which_older_duckdb_cannot_read_back(view):
    assert not re.search(r"\bif\(", VIEWS[view].query)
