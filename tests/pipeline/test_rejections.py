"""What is kept of files and rows that are no pages, and of pages with absurd numbers."""

import re

import pytest
from containers import json_lines_of
from pages import page
from running import invoke, query, save, value

import profilehouse
from profilehouse.pipeline.pages import planning
from profilehouse.transforms.pages.record import MOST_COUNT, MOST_LINES


@pytest.mark.parametrize("shares", [1, 3])
def test_a_crawl_lists_a_hundred_foreign_rows_and_counts_the_rest(
    inbox, warehouse, monkeypatch, shares
):
    rows = [{"text": f"Recipe {number}"} for number in range(1500)]
    data = json_lines_of([*rows, {"text": page()}]) + b"junk\n" * 103
    (inbox / "c.jsonl").write_bytes(data)
    save(inbox, log="12:00 started\n" * 100, stub="Odile Varnhagen\nPROF")
    monkeypatch.setattr(
        planning, "_divided", lambda files, *_: [(files, n, shares) for n in range(shares)]
    )
    profilehouse.run(inbox, warehouse)
    reasons = dict(query(warehouse, "select parse_filename(path), reason from source_files"))
    assert "1,400 more of its members are no profile pages" in reasons.pop("c.jsonl#other-pages")
    assert "3 more of its members could not be read" in reasons.pop("c.jsonl#other-faults")
    listed = [*range(1, 101), *range(1501, 1602)]
    assert set(reasons) == {"log.txt", "stub.txt", *(f"c.jsonl#{line}" for line in listed)}
    assert value(warehouse, "select count(*) from _kept.captures") == 2  # The page and the stub.
    (inbox / "c.jsonl").write_bytes(data)
    assert profilehouse.run(inbox, warehouse).run_id is None


@pytest.mark.slow
def test_no_page_s_numbers_break_a_view_or_the_report(inbox, warehouse, tmp_path):
    months = {f"{2000 + n // 12}-{n % 12 + 1:02}": (777, 777) for n in range(300)}
    for number, most in enumerate([MOST_COUNT] * 3 + [2 * 10**9, 2**31, 10**17, 0]):
        text = page(f"Odile {number}", months, organization="quill.example")
        text = re.sub(r"(?m)^(777|233100|0|12|300)(?=$| C| p| M|T)|(?<=• )777", str(most), text)
        text = re.sub(r"(?<=Commits\n)\d+", str(min(most, MOST_COUNT)), text, count=1)
        save(inbox, **{f"p{number}": text.replace("1,234", str(MOST_LINES))})
    assert profilehouse.run(inbox, warehouse).contributors == 7
    totals = (
        "select max(features), max(bugs), count(features), max(lines_of_code) from contributors"
    )
    assert query(warehouse, totals) == [(MOST_COUNT, MOST_COUNT, 4, MOST_LINES)]
    assert value(warehouse, "select max(commits) from commits_per_month") == MOST_COUNT
    for command in ("export", "report"):
        assert invoke(command, tmp_path / command, "--warehouse", warehouse).exit_code == 0
