import asyncio
import os
import shutil
import sys

import pytest
from mcp import Client, StdioServerParameters
from running import invoke

from profilehouse.cli.mcp_tools import server_for
from profilehouse.errors import ProfilehouseError
from profilehouse.queries import guarded_sql

CALLS = {
    "show": {"person": "Ana"},
    "period": {"person": "Ana", "since": "2025-H1"},
    "repo": {"name": "lantern"},
    "digest": {"repos": ["acme/*"]},
    "experts": {"terms": ["python"]},
    "reviewers": {"paths": ["modes/dim.py"]},
    "handover": {"people": ["Ana"]},
    "status": {},
    "dictionary": {"views": ["person_status"]},
    "sql": {"query": "select name, last_month from contributors where name like 'Ana%'"},
}


def test_every_tool_answers_the_real_client(lantern):
    async def ask():
        async with Client(server_for(lantern)) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} == set(CALLS)
            for name, arguments in CALLS.items():
                answer = await client.call_tool(name, arguments)
                assert not answer.is_error, answer.content
                expected = {"status": "published", "dictionary": "is_quiet"}.get(name, "Ana Quill")
                assert expected in str(answer.structured_content)
            return await client.call_tool("show", {"person": "Anna Quil"})

    assert "Nearest: Ana Quill" in asyncio.run(ask()).content[0].text


@pytest.mark.slow
def test_the_command_blocks_no_run_and_sees_the_next_warehouse(lantern, tmp_path):
    warehouse = shutil.copy(lantern, tmp_path)
    words = ["-m", "profilehouse", "mcp", "--warehouse", warehouse]
    server = StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))

    async def ask():
        async with Client(server) as client:
            before = await client.call_tool("show", {"person": "Eli"})
            assert invoke("mark", "Eli", "left", "--warehouse", warehouse).exit_code == 0
            return before, await client.call_tool("show", {"person": "Eli"})

    answers = asyncio.run(ask())
    assert [one.structured_content["person"]["has_left"] for one in answers] == [False, True]


@pytest.mark.parametrize(
    "query",
    [
        "",
        "select 1; select 2",
        "create temp table t as select 1",
        "copy (select 1) to '{out}'",
        "set enable_external_access = true",
        "pragma database_list",
        "detach lantern",
        "from read_text('{private}')",
        "from '{private}'",
        "select (select content from read_blob('{warehouse}'))",
        "from query('from read_text(''{private}'')')",
        "from _kept.reading_commits",
        'from lantern."_KEPT".reading_commits',
    ],
)
def test_sql_is_one_select_and_reaches_no_file(lantern, tmp_path, query):
    (private := tmp_path / "private.csv").write_text("a\n1\n")
    filled = query.format(private=private, out=tmp_path / "out.csv", warehouse=lantern)
    with pytest.raises(ProfilehouseError):
        guarded_sql.checked_select(lantern, filled)
    assert [*tmp_path.iterdir()] == [private]


def test_sql_is_limited_in_rows_text_and_time(lantern, monkeypatch):
    many = guarded_sql.checked_select(lantern, "from range(1000000)")
    assert (len(many.rows), many.is_cut) == (guarded_sql.MOST_ROWS, True)
    assert (
        len(guarded_sql.checked_select(lantern, "select repeat('x', 60000) from range(3)").rows)
        == 1
    )
    monkeypatch.setattr(guarded_sql, "MOST_SECONDS", 1)
    with pytest.raises(ProfilehouseError, match="took over"):
        guarded_sql.guarded_select(lantern, "select sum(hash(range)) from range(10000000000000)")
