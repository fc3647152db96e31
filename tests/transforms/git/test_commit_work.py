from datetime import date

import polars as pl

from profilehouse.schemas.git.ai import COMMIT_AI
from profilehouse.schemas.git.clocks import CLOCK_CORRECTIONS
from profilehouse.schemas.git.reading import FILE_CHANGES, PARENTS, READING_TABLES
from profilehouse.transforms.git.derivation import Derivation, empty


def commit(message, path, role="code", added=10, deleted=0, who="ana", month=1, old_path=None):
    return {
        "message": message,
        "path": path,
        "old_path": old_path,
        "role": role,
        "counted_added": added,
        "counted_deleted": deleted,
        "identity_key": who,
        "day": date(2025, month, 1),
    }


def work(*commits):
    rows = pl.DataFrame(commits, schema_overrides={"old_path": pl.String}).with_columns(
        sha=pl.row_index().cast(pl.String), position=pl.row_index(), is_counted=True, is_merge=False
    )
    tables = {
        "commits": rows.select("sha", "position", "is_merge", "message", "day"),
        "commit_roles": rows.select("sha", "identity_key", role=pl.lit("author")),
        "change_roles": rows.drop("message", "identity_key", "day", "position", "is_merge"),
        "files": rows.select(pl.col("path").unique()),
        "clock_corrections": empty(CLOCK_CORRECTIONS),
        "commit_ai": empty(COMMIT_AI),
        "parents": empty(PARENTS),
        "file_changes": empty(FILE_CHANGES),
    }
    return Derivation(tables)["commit_work"].sort(pl.col("sha").cast(int))


def test_other_commits_are_told_apart_by_declaration_title_and_files():
    found = work(
        commit("perf: fewer matches", "a.py"),
        commit("chore: bump flint to 2.0", "pyproject.toml", "config"),
        commit("chore: remove a job", ".ci/run", "config"),
        commit("Rename the wick", "a.py"),
        commit("Fix a typo", "a.md", "docs"),
        commit(None, "a.md", "docs"),
    )
    assert found["work"].to_list() == [
        *("performance", "dependencies", "build", "refactoring", "docs"),
        None,
    ]


def test_a_piece_shares_a_phrase_a_ticket_or_a_main_file_but_no_plain_word():
    found = work(
        commit("Add a fog horn", "a.py"),
        commit("test: fog horns", "b.py"),
        commit("LAMP-12 feat: Store fuel", "c.py"),
        commit("LAMP-12 feat: Show levels", "d.py"),
        commit("fix: polish", "glass.py"),
        commit("fix: wipe", "glass.py"),
        commit("Add support for hooks", "e.py"),
        commit("Add support for stands", "f.py"),
    )
    pieces = found.group_by("piece", maintain_order=True).agg("sha")["sha"].to_list()
    assert pieces == [["0", "1"], ["2", "3"], ["4", "5"], ["6"], ["7"]]


def test_a_clue_joins_no_two_people_or_months_and_no_fix_or_upkeep_to_a_feature():
    horn = "Add a fog horn", "horn.py"
    found = work(
        commit(*horn),
        commit(*horn, who="bo"),
        commit(*horn, month=2),
        commit("fix: quieten the fog horn", "horn.py"),
        commit("style: reformat the fog horn", "horn.py"),
    )
    assert found["piece"].n_unique() == 5


def test_an_area_is_the_highest_folder_that_holds_little_of_the_work():
    busy = [commit("Trim it", "src/lamp/wick.py")] * 9
    found = work(*busy, commit("Polish it", "src/glass/round/lens.py"))
    assert found["area"].unique(maintain_order=True).to_list() == ["src/lamp/wick.py", "src/glass/"]


def test_a_short_clause_names_its_scope_if_the_code_still_has_that_part():
    found = work(
        commit("wick: add logging", "src/wick.py"),
        commit("flint: add timers", "src/wick.py"),
        commit("wick: add a wick holder", "src/wick.py"),
        commit("style: add blank lines", "src/wick.py"),
    )
    assert found["clause"].to_list() == [
        *("added logging in `wick`", "added timers", "added a wick holder"),
        None,
    ]


def test_a_word_that_is_no_english_is_told_only_if_a_path_has_it():
    found = work(commit("add the reciever", "a.py"), commit("add winograd kernel", "winograd.py"))
    assert found["clause"].to_list() == [None, "added the `winograd` kernel"]


def test_a_change_without_code_is_not_told_as_if_it_were_code():
    found = work(
        commit("add plugins", "a.md", "docs"),
        commit("add a guide", "b.md", "docs"),
        commit("add Ruby 3.2", "ci.yml", "config"),
        commit("add support for timers", "c.md", "docs"),
        commit("bench: add timers", "timers.py"),
    )
    assert found["clause"].to_list() == [
        "added plugins to the documentation",
        "added a guide",
        "added Ruby 3.2 to the configuration",
        None,
        None,
    ]


def test_rewritten_lines_count_for_little():
    found = work(commit("Add", "a.py", added=100), commit("Redo", "a.py", added=100, deleted=100))
    assert found["size"].to_list() == [100, 15]


def test_a_reading_with_no_commits_has_no_work():
    assert Derivation({each.name: empty(each) for each in READING_TABLES})["commit_work"].is_empty()


def test_a_commit_with_no_date_title_or_counted_lines_is_a_piece_of_its_own():
    found = work(commit("", "a.png", "data", added=None) | {"day": None}, commit("fix:", "a.py"))
    assert found.select("clause", "size", "piece").rows() == [(None, 0, "0"), (None, 10, "1")]
