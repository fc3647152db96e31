"""When each repository was last checked for new commits.

It is kept beside the warehouse, because a run that finds nothing new publishes nothing.
"""

import json
import os
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from profilehouse.times import now
from profilehouse.warehouse.location import beside


class Check(NamedTuple):
    source: str  # The path or address, without credentials.
    repo: str | None
    error: str | None


def record_checks(warehouse: Path, checks: list[Check]) -> None:
    """A source that failed before, and is no longer asked for, was mistyped or given up."""
    earlier = _saved(warehouse)
    saved = {source: entry for source, entry in earlier.items() if entry["checked_at"]}
    for source, repo, error in checks:
        last = earlier.get(source, {})
        checked_at = last.get("checked_at") if error else now().isoformat()
        saved[source] = {"repo": repo or last.get("repo"), "checked_at": checked_at, "error": error}
    _save(warehouse, saved)


def drop_checks(warehouse: Path, repos: Collection[str]) -> list[str]:
    """Gives the paths and addresses that these repositories were read from."""
    saved = _saved(warehouse)
    if sources := [source for source, entry in saved.items() if entry["repo"] in repos]:
        _save(warehouse, {source: saved[source] for source in saved if source not in sources})
    return sources


def _save(warehouse: Path, saved: dict[str, dict[str, Any]]) -> None:
    draft = beside(warehouse, "repos.new")
    draft.write_text(json.dumps(saved))
    os.replace(draft, beside(warehouse, "repos"))


def read_checks(warehouse: Path) -> list[dict[str, Any]]:
    """`checked_at` is the last time that the source could be read, if it ever could."""
    checks = []
    for source, entry in sorted(_saved(warehouse).items()):
        checked_at = entry["checked_at"] and datetime.fromisoformat(entry["checked_at"])
        age = checked_at and (now() - checked_at).total_seconds()
        checks.append({"source": source, **entry, "checked_at": checked_at, "seconds_stale": age})
    return checks


def _saved(warehouse: Path) -> dict[str, dict[str, Any]]:
    try:
        saved: dict[str, dict[str, Any]] = json.loads(beside(warehouse, "repos").read_bytes())
    except (OSError, ValueError):
        return {}
    return saved
