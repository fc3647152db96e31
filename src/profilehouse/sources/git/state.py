"""What the output folder remembers between readings, in a hidden folder of its own."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from profilehouse.sources.git.measures import Measure

STATE_FOLDER = ".profilehouse"


def read_json(path: Path) -> Any:
    """None for a file that is absent or damaged: all of these can be made again."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def write_json(path: Path, value: object) -> None:
    text = json.dumps(value, separators=(",", ":")).encode()
    if not path.is_file() or path.read_bytes() != text:
        draft = path.with_suffix(".draft")
        draft.write_bytes(text)
        os.replace(draft, path)


class MeasureCache:
    """One repository's measures by commit id. It holds no name, address, message or path."""

    def __init__(self, out: Path, repo_key: str, rules_key: str) -> None:
        self._path = out / STATE_FOLDER / f"{repo_key}.cache"
        self._rules_key = rules_key

    def load(self) -> dict[str, Measure]:
        try:
            rows = read_json(self._path)[self._rules_key]
            return {commit: Measure(*row) for commit, row in rows.items()}
        except (TypeError, KeyError, AttributeError):
            return {}

    def save(self, measures: Mapping[str, Measure]) -> None:
        # A later fetch may bring what is unknown now.
        known = {commit: each for commit, each in measures.items() if each.lines_added is not None}
        write_json(self._path, {self._rules_key: known})
