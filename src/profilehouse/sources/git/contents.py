"""Record what a file's contents show, since the contents themselves are not kept."""

from collections import defaultdict
from typing import Any

from profilehouse.sources.git.changes import Change
from profilehouse.sources.git.files import says_it_is_generated
from profilehouse.sources.git.git import Git

Row = dict[str, Any]

# Opening every changed file would cost as much as the diffs, and small edits seldom change a kind.
_LINES_WORTH_A_LOOK = 100


def add_content_facts(store: Git, rows: list[tuple[Change, Row]]) -> None:
    waiting: dict[str, list[Row]] = defaultdict(list)
    for change, row in rows:
        if _is_worth_a_look(change, row):
            waiting[change.last.blob].append(row)
    for blob, content in store.objects(waiting):
        for row in waiting[blob]:
            row["is_generated"] = says_it_is_generated(content)


def _is_worth_a_look(change: Change, row: Row) -> bool:
    if row.get("lines_added") is None or not change.last.mode.startswith("100"):
        return False
    is_large = row["lines_added"] + row["lines_deleted"] >= _LINES_WORTH_A_LOOK
    return bool(is_large or row["old_path"] or not change.old)
