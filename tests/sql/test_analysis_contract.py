"""What holds for every analysis view."""

import re

import pytest
from running import query

import profilehouse
from profilehouse.demo.collection import write_collection
from profilehouse.warehouse.scripts import models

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


def test_rows_do_not_depend_on_the_order_of_loading(warehouses):
    def rows_of(warehouse):
        sql = "select columns(lambda c: not ends_with(c, '_id')) from {} order by all"
        with profilehouse.connect(warehouse) as db:
            return {view: db.execute(sql.format(view)).fetchall() for view in ANALYSIS_VIEWS}

    once, twice = map(rows_of, warehouses)
    assert sum(map(bool, once.values())) > 30  # The others need git.
    assert once == twice


def test_a_header_gives_meanings_only_to_columns_that_are_there(warehouses):
    sql = "select table_name, column_name from duckdb_columns() where schema_name = 'main'"
    described = {(name, column) for name, view in VIEWS.items() for column in view.own_meanings}
    assert {column for _, column in described - set(query(warehouses[0], sql))} == {"Other columns"}


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_calls_if_which_older_duckdb_cannot_read_back(view):
    assert not re.search(r"\bif\(", VIEWS[view].query)


@pytest.mark.parametrize("view", [name for name in VIEWS if VIEWS[name].subject != "operations"])
def test_a_view_reads_only_the_star(view):
    assert not re.search(r"\b_(?:kept|parsed)\.", VIEWS[view].query)
