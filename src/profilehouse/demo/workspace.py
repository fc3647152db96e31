"""Keeps invented people and real ones in separate warehouses."""

import shutil
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.connection import open_read_only, value_of
from profilehouse.warehouse.location import DEFAULT_WAREHOUSE, beside, locate

# A run that reads only repositories counts no files, so look at who it brought too.
_HOLDS_ONLY_DEMO_PAGES = """
    select bool_and(command = 'demo' or files + new_captures = 0) and bool_or(command = 'demo')
    from runs
"""


def clear_for_demo(warehouse: Path) -> Path:
    """Removes an earlier demo, and gives the folder for the new one's pages."""
    inbox = beside(warehouse, "pages")
    if warehouse.exists():
        with open_read_only(warehouse) as connection:
            is_demo = value_of(connection, _HOLDS_ONLY_DEMO_PAGES)
    else:
        is_demo = warehouse != locate(DEFAULT_WAREHOUSE)
    if not is_demo:
        raise ProfilehouseError(
            f"{warehouse} is your own warehouse, and invented people must not reach it. "
            "Leave out --warehouse, or name a new file."
        )
    warehouse.unlink(missing_ok=True)
    beside(warehouse, "repos").unlink(missing_ok=True)
    for suffix in ("pages", "projects", "git"):
        shutil.rmtree(beside(warehouse, suffix), ignore_errors=True)
    inbox.mkdir(parents=True)
    return inbox
