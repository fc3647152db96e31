"""Text in the places where SQL takes no parameter."""

import os
from pathlib import Path


def literal(text: str | Path) -> str:
    if isinstance(text, Path):
        # Under an ASCII locale, Python spells a name's other bytes as surrogates.
        text = os.fsencode(text).decode(errors="replace")
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
