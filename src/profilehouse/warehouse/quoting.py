"""Text in the places where SQL takes no parameter."""

import os
import re
from collections.abc import Iterable
from pathlib import Path


def literal(text: str | Path) -> str:
    if isinstance(text, Path):
        # Under an ASCII locale, Python spells a name's other bytes as surrogates.
        text = os.fsencode(text).decode(errors="replace")
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def parquet_files(files: Iterable[Path]) -> str:
    """A table function over exactly these files, whatever wildcards their paths hold."""
    names = (re.sub(r"[*?[]", r"[\g<0>]", literal(file)) for file in files)
    return f"read_parquet([{', '.join(names)}], hive_partitioning = false)"
