"""A run works out again only the repositories and people that have changed."""

import re
import shutil

import duckdb
import pytest
from repositories import Repo
from running import query
from town import ELI

import profilehouse
from profilehouse.warehouse.partitions import PARTITIONS
from profilehouse.warehouse.scripts import models

MODELS = {model.name: model for model in models("staging", "star")}
CHANGED = {partition.changed: name for name, partition in PARTITIONS.items()}


def narrowed_to(name):
    """The partitions whose changed keys a model reads, itself or through temporary tables."""
    temporary = (
        other.name
        for other in map(MODELS.get, MODELS[name].reads)
        if other and other.folder == "staging" and not other.partition
    )
    own = {CHANGED[table] for table in MODELS[name].reads & CHANGED.keys()}
    return own.union(*map(narrowed_to, temporary))


@pytest.mark.parametrize(
    "name", [n for n, m in MODELS.items() if m.folder == "star" or m.partition]
)
def test_a_table_is_narrowed_to_its_own_partition_and_no_other(name):
    assert narrowed_to(name) == {MODELS[name].partition} - {""}


def test_a_model_is_known_to_read_every_model_that_it_does():
    """Otherwise it could run beside one of them, and see half of its rows."""
    for model in MODELS.values():
        ((tree,),) = duckdb.execute("select json_serialize_sql(?)", [model.query]).fetchall()
        named = set(re.findall(r'"schema_name":"","table_name":"(\w+)"', tree))
        own = set(re.findall(r'"key":"(\w+)"', tree))
        assert '"error":false' in tree
        assert (named - own) & MODELS.keys() == model.reads & MODELS.keys(), model.name


def test_a_stamp_is_taken_of_everything():
    assert [narrowed_to(partition.stamps) for partition in PARTITIONS.values()] == [set()] * 3


@pytest.mark.slow
def test_a_new_commit_leaves_the_rows_of_other_repositories_and_people_alone(town, tmp_path):
    warehouse = shutil.copy(town, tmp_path)
    with duckdb.connect(warehouse) as connection:  # Marks that a rebuilt row would lose.
        connection.execute("update fact_commit set subject = 'old'")
        connection.execute("update _built.git_summaries set git_summary = 'old'")
        connection.execute("update _parsed.commit_sizes set lines_deleted = 77")
    attic = Repo(town.parent / "attic").clone(
        tmp_path / "attic", remote="https://forge.example/acme/attic"
    )
    attic.commit(author=ELI, date="2026-06-01T12:00:00Z")
    profilehouse.run(repos=[attic.path], warehouse=warehouse)

    rebuilt = "select distinct repo from commits where subject != 'old'"
    assert query(warehouse, rebuilt) == [("acme/attic",)]
    loaded = "select count(*) from commits where repo = 'acme/attic' and lines_deleted != 77"
    assert query(warehouse, loaded) == [(1,)]
    rebuilt = "select name from contributors where source = 'git' and summary != 'old'"
    assert query(warehouse, rebuilt) == [("Eli Stone",)]
