"""Every audit can fail, and an export passes the star's own schemas."""

import shutil

import duckdb
import polars as pl
import pytest

import profilehouse
from profilehouse.errors import ProfilehouseError
from profilehouse.schemas import star_schemas
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.audits import audit, audits
from profilehouse.warehouse.scripts import models

KEPT_FAULTS = {
    "kept_keys_are_unique": "insert into _kept.files from _kept.files limit 1",
    "no_capture_is_lost": "delete from _parsed.outcomes",
    "repo_months_add_up": "update fact_repo_month set commits = commits + 1",
}
NOWHERE = {"DATE": "date '1066-10-14'", "BIGINT": "-1", "INTEGER": "-1"}


def planted_faults():
    yield from KEPT_FAULTS.items()
    for name, table in star_tables().items():
        rows = f"_kept.{name.removeprefix('dim_')}s" if table.is_view else name
        yield f"{name}_key_is_unique", f"insert into {rows} from {rows} limit 1"
        for column in table.columns:
            if (resolves := f"{name}_{column.name}_resolves") in audits():
                yield resolves, f'update {name} set "{column.name}" = {NOWHERE[column.type]}'


@pytest.fixture(scope="module")
def draft(full_warehouse, tmp_path_factory):
    with duckdb.connect(shutil.copy(full_warehouse, tmp_path_factory.mktemp("audits"))) as copy:
        yield copy


def test_every_audit_fails_on_a_planted_fault(draft):
    faults = dict(planted_faults())
    assert faults.keys() == audits().keys()
    audit(draft)
    for name, fault in faults.items():
        draft.execute(f"begin; {fault}")
        assert draft.execute(audits()[name]).fetchall(), name
        draft.execute("rollback")


def test_a_failed_audit_names_itself(draft):
    draft.execute("update fact_work set repo_id = -repo_id")
    with pytest.raises(ProfilehouseError, match="fact_work_repo_id_resolves"):
        audit(draft)
    draft.execute("update fact_work set repo_id = -repo_id")


def test_every_table_of_the_star_is_declared():
    assert {model.name for model in models("star")} == star_tables().keys()


@pytest.mark.slow
def test_an_export_passes_the_schemas_and_holds_all_that_it_points_to(full_warehouse, tmp_path):
    profilehouse.export(tmp_path, full_warehouse)
    exported = duckdb.connect()
    for name, schema in star_schemas().items():
        schema.validate(pl.read_parquet(tmp_path / f"{name}.parquet"))
        exported.read_parquet(str(tmp_path / f"{name}.parquet")).create_view(name)
    declared = [query for name, query in audits().items() if name not in KEPT_FAULTS]
    assert [query for query in declared if exported.execute(query).fetchall()] == []
