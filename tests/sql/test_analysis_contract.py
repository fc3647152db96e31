"""What holds for every analysis view."""

import re

import pytest
from running import query
from town import CAPTURED_AT

import profilehouse
from profilehouse.warehouse.scripts import models

VIEWS = {view.name: view for view in models("views")}
# The others tell of the runs themselves, so they depend on the order of loading. Those of
# reviews need a forge, and tests/pipeline/forge compares them.
ANALYSIS_VIEWS = [
    name
    for name, view in VIEWS.items()
    if view.subject not in ("operations", "reviews")
    and name not in ("captures", "contributor_changes")
]


@pytest.mark.slow
def test_rows_do_not_depend_on_the_order_of_loading(town, tmp_path):
    pages = sorted((town.parent / "pages").iterdir())
    lamp, fork, attic = (town.parent / name for name in ("lamp", "fork", "attic"))
    for files, repos in ((pages[50:], [fork]), (pages[:50], [attic, lamp])):
        profilehouse.run(files, tmp_path / "w.duckdb", repos=repos, captured_at=CAPTURED_AT)

    once, twice = map(rows_of, (town, tmp_path / "w.duckdb"))
    assert {view for view, rows in once.items() if not rows} == set()
    assert once == twice


def rows_of(warehouse):
    sql = "select columns(lambda c: c !~ '.*_id|captured_at') from {} order by all"
    with profilehouse.connect(warehouse) as db:
        return {view: db.execute(sql.format(view)).fetchall() for view in ANALYSIS_VIEWS}


def test_a_header_gives_meanings_only_to_columns_that_are_there(town):
    sql = "select table_name, column_name from duckdb_columns() where schema_name = 'main'"
    described = {(name, column) for name, view in VIEWS.items() for column in view.own_meanings}
    assert {column for _, column in described - set(query(town, sql))} == {"Other columns"}


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_calls_if_which_older_duckdb_cannot_read_back(view):
    assert not re.search(r"\bif\(", VIEWS[view].query)


@pytest.mark.parametrize("view", [name for name in VIEWS if VIEWS[name].subject != "operations"])
def test_a_view_reads_only_the_star(view):
    assert not re.search(r"\b_(?:kept|parsed)\.", VIEWS[view].query)
