import csv
import io
import json
import os
import shutil
import subprocess
import sys
from datetime import date

import click
import duckdb
import pandas as pd
import polars as pl
import pytest
from pages import page
from running import cli, invoke, save, value

import profilehouse
from profilehouse.cli.main import commands
from profilehouse.escaping import inert
from profilehouse.sources.files.stores import StoredFolder

NAMES = ["=SUM(1,2) <b>O'Neil</b>", "sweeper[bot] :smile:", "Ivo\x1b[31m Brand\x9b", "Зоя Лён"]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    pages = {f"p{n}": page(name, lines_of_code=-196024) for n, name in enumerate(NAMES)}
    profilehouse.run(save(folder / "in", junk="no profile", **pages), folder / "w.duckdb")
    return folder / "w.duckdb"


def sql(warehouse, query, *flags):
    return invoke("sql", query, *flags, "--warehouse", warehouse)


def test_a_table_shows_text_as_it_is_spelled_and_obeys_none_of_it(loaded):
    shown = sql(loaded, "select name from contributors").stdout
    assert "sweeper[bot] :smile:" in shown
    assert r"Ivo\x1b[31m Brand\x9b" in shown
    assert "\x1b" not in shown


def test_json_is_one_array_of_objects(loaded):
    query = "select name, last_month, 1.5 as n, 'nan'::double as n from contributors order by name"
    shown = sql(loaded, query, "--format", "json").stdout
    assert "\x9b" not in shown
    assert json.loads(shown) == [
        {"name": name, "last_month": "2025-03-01", "n": 1.5, "n_4": None} for name in sorted(NAMES)
    ]
    assert json.loads(sql(loaded, "select 1 where false", "--format", "json").stdout) == []


@pytest.mark.parametrize(("flags", "guard"), [((), "'"), (("--no-guard-formulas",), "")])
def test_csv_guards_formulas_and_leaves_numbers(loaded, tmp_path, flags, guard):
    invoke("export", tmp_path, "--format", "csv", *flags, "--warehouse", loaded)
    printed = sql(loaded, "from contributors", "--format", "csv", *flags).stdout
    for text in (printed, (tmp_path / "contributors.csv").read_text("utf-8")):
        rows = list(csv.DictReader(io.StringIO(text)))
        assert {row["name"] for row in rows} == {guard + NAMES[0], *map(inert, NAMES[1:])}
        assert {row["lines_of_code"] for row in rows} == {"-196024"}


@pytest.mark.slow
def test_no_file_for_people_holds_a_sign_that_a_terminal_obeys(loaded, tmp_path):
    profilehouse.export(tmp_path, loaded, format="csv")
    assert invoke("report", tmp_path / "site", "--warehouse", loaded).exit_code == 0
    for kind in ("csv", "html"):
        text = "".join(file.read_text("utf-8") for file in tmp_path.rglob(f"*.{kind}"))
        assert (r"Ivo\x1b[31m Brand\x9b" in text, "\x1b" in text) == (True, False)


@pytest.mark.slow
def test_an_export_in_a_store_is_written_again_after_forget(loaded, tmp_path):
    warehouse, place = shutil.copy(loaded, tmp_path), f"memory://{tmp_path.name}"

    def written():
        return [*profilehouse.run(loaded.with_name("in"), warehouse, export=place).outputs]

    assert (written(), written()) == (["export"], [])
    assert invoke("forget", "Зоя Лён", "--yes", "--warehouse", warehouse).exit_code == 0
    assert written() == ["export"]
    exported = pl.read_parquet(StoredFolder(place).read("contributors.parquet"))
    assert set(exported["name"]) == set(NAMES[:3])


def test_no_option_drops_a_repetition():
    context, refused = click.Context(commands), 0
    for name in commands.list_commands(context):
        for option in commands.get_command(context, name).params:
            if isinstance(option, click.Option) and not option.multiple:
                flag = option.opts[0]
                twice = [flag, *option.secondary_opts] if option.is_flag else [flag, 1, f"{flag}=2"]
                if len(twice) > 1:
                    done = invoke(name, *twice)
                    assert (done.exit_code, "only once" in done.stderr) == (2, True), (name, flag)
                    refused += 1
    assert refused > 60


def test_the_same_value_may_be_given_twice(loaded):
    assert sql(loaded, "select 7", "--warehouse", loaded, *["--guard-formulas"] * 2).exit_code == 0


def test_parquet_is_typed_and_names_its_run(loaded, tmp_path):
    files = profilehouse.export(tmp_path, loaded)
    for file in files:
        assert len(pd.read_parquet(file)) == pl.read_parquet(file).height
    months = pl.read_parquet(tmp_path / "commits_per_month.parquet")
    assert (months["month"].max(), months["commits"].sum()) == (date(2025, 3, 1), 24)
    metadata = pl.read_parquet_metadata(tmp_path / "dim_contributor.parquet")
    assert metadata["profilehouse.run_id"] == "1"
    assert "first active month" in json.loads(metadata["profilehouse.columns"])["first_month"]


@pytest.mark.slow
def test_an_export_replaces_the_earlier_one_and_nothing_else(loaded, tmp_path):
    (tmp_path / "mine.csv").write_text("kept")
    profilehouse.export(tmp_path, loaded, format="csv")
    profilehouse.export(tmp_path, loaded)
    assert [file.name for file in tmp_path.glob("*.csv")] == ["mine.csv"]


def test_status_serves_people_and_monitors(loaded):
    shown = invoke("status", "--warehouse", loaded).stdout
    assert ("4 contributors" in shown, "junk.txt: no name" in shown) == (True, True)
    fresh = invoke("status", "--json", "--max-age", "1h", "--warehouse", loaded)
    assert (fresh.exit_code, json.loads(fresh.stdout)["files"]["rejected"]) == (0, 1)
    assert invoke("status", "--max-age", "0s", "--warehouse", loaded).exit_code == 1


def test_run_says_when_it_drops_dates(inbox, warehouse):
    rows = [{"text": page(name), "date": "01/02/2025"} for name in ("Una Weld", "Ivo Brand")]
    (inbox / "crawl.json").write_text(json.dumps(rows))
    said = invoke("run", inbox, "--warehouse", warehouse).stderr
    assert 'crawl.json#1: The date "01/02/2025" is ambiguous' in said
    assert "The view `data_issues` lists all 2" in said


@pytest.mark.slow
def test_rejections_fail_a_run_only_if_it_is_strict_or_nothing_else_is_there(inbox, warehouse):
    def exit_code(*flags):
        return invoke("run", inbox, *flags, "--warehouse", warehouse).exit_code

    save(inbox, junk="no profile")
    assert (exit_code(), exit_code()) == (1, 1)
    assert invoke("status", "--max-age", "1h", "--warehouse", warehouse).exit_code == 1
    save(inbox, good=page())
    assert (exit_code(), exit_code(), exit_code("--strict")) == (0, 0, 1)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("run", "nowhere"), 1, "nowhere"),
        (("run",), 1, "data/raw"),
        (("run", "empty"), 1, "no files in empty"),
        (("run", "--captured-at", "soon"), 2, "2026-03-31"),
        (("run", "--captured-at", "2099-10-01"), 1, "2099-10-01 is in the future"),
        (("status",), 1, "profilehouse run"),
        (("rebuild",), 1, "no warehouse"),
        (("export", "out"), 1, "no warehouse"),
        (("sql", "select 1", "--warehouse", "notes.txt"), 1, "not a Profilehouse warehouse"),
        (("sql", "select 1", "--warehouse", "empty"), 1, "not a Profilehouse warehouse"),
        (("run", "notes.txt", "--warehouse", "notes.txt"), 1, "left as it is"),
        (("run", "notes.txt", "--warehouse", "other.duckdb"), 1, "not a Profilehouse warehouse"),
        (("run", "notes.txt", "--warehouse", "notes.txt/w.duckdb"), 1, "Cannot write"),
        (("demo", "--warehouse", "data/warehouse/profiles.duckdb"), 1, "your own warehouse"),
    ],
)
def test_a_mistake_gets_one_message_and_no_traceback(tmp_path, monkeypatch, arguments, code, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("notes")
    duckdb.connect(tmp_path / "other.duckdb").close()
    refused = invoke(*arguments)
    assert (refused.exit_code, refused.stdout) == (code, "")
    assert words in refused.stderr
    assert (tmp_path / "notes.txt").read_text() == "notes"


@pytest.mark.parametrize(
    ("query", "words"),
    [("selec 1", "syntax error"), ("delete from dim_repo", "only reads"), (" ", "is empty")],
)
def test_wrong_sql_gets_the_next_step(loaded, query, words):
    refused = sql(loaded, query)
    assert (refused.exit_code, words in refused.stderr) == (1, True)


def test_the_demo_refuses_a_warehouse_of_real_people(loaded):
    before = loaded.read_bytes()
    assert invoke("demo", "--warehouse", loaded).exit_code == 1
    assert loaded.read_bytes() == before


@pytest.mark.slow
def test_everything_works_under_an_ascii_locale(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    env = ascii_only | {"PROFILEHOUSE_WAREHOUSE": str(tmp_path / "склад" / "в.duckdb")}
    assert cli("run", save(tmp_path / "стр", зоя=page(NAMES[3])), env=env).returncode == 0
    assert cli("rebuild", env=env).returncode == 0
    assert cli("export", tmp_path / "вывод", env=env).returncode == 0
    query = "select name, path from contributors, source_files where name like 'З%'"
    assert json.loads(cli("sql", query, "--format", "json", env=env).stdout) == [
        {"name": NAMES[3], "path": str(tmp_path / "стр" / "зоя.txt")}
    ]


@pytest.mark.parametrize(
    "arguments", [("--help",), ("status",), ("sql", "select 1"), ("run", "in")]
)
def test_quick_commands_import_no_heavy_library(loaded, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "profilehouse", *arguments]
    env = os.environ | {"PROFILEHOUSE_WAREHOUSE": str(loaded)}
    done = subprocess.run(command, cwd=loaded.parent, env=env, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "click" in imported) == (0, True)
    assert not imported & {"prefect", "polars", "pandera", "pyarrow", "pandas", "jinja2"}


@pytest.mark.slow
def test_a_date_given_too_late_says_how_to_apply_it(inbox, warehouse):
    invoke("run", save(inbox, a=page()), "--warehouse", warehouse)
    dating = "run", inbox, "--captured-at", "2025-10-01", "--warehouse", warehouse
    assert "`touch`" in invoke(*dating).stderr
    os.utime(inbox / "a.txt", (1, 1))
    assert "`touch`" not in invoke(*dating).stderr
    assert value(warehouse, "select captured_at::date::text from contributors") == "2025-10-01"
