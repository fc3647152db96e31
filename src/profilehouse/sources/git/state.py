"""What the output folder remembers between readings, in a hidden folder of its own."""

import json
import os
from pathlib import Path
from typing import Any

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
