"""Writes docs/dictionary.md from the comments in a real warehouse. Run it with `make docs`."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import profilehouse
from profilehouse.demo.collection import write_collection
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.scripts import models

PAGE = Path(__file__).with_name("dictionary.md")
GENERATED = "<!-- Everything below is written by `make docs`. -->\n"

_COLUMNS = """
    select table_name, column_name, data_type, comment from duckdb_columns()
    where schema_name = 'main' and not internal order by column_index
"""


def dictionary(warehouse: Path) -> str:
    columns = defaultdict(list)
    with profilehouse.connect(warehouse) as connection:
        for relation, name, kind, meaning in connection.execute(_COLUMNS).fetchall():
            columns[relation].append(f"| `{name}` | {kind} | {meaning} |")
    lines = ["", "## The star's diagram", "", "```mermaid", "erDiagram", *_references(), "```"]
    in_order = sorted(models("views"), key=lambda view: (view.subject, view.name))
    for subject, relations in groupby([*in_order, *sorted(models("star"))], lambda m: m.subject):
        lines += ["", "## The star" if subject == "star" else f"## Views: {subject}"]
        for model in relations:
            lines += ["", f"### {model.name}", "", model.description, ""]
            if table := star_tables().get(model.name):
                lines += [f"Key: {', '.join(f'`{name}`' for name in table.key)}.", ""]
            lines += ["| Column | Type | Meaning |", "|---|---|---|", *columns[model.name]]
    return PAGE.read_text("utf-8").partition(GENERATED)[0] + GENERATED + "\n".join(lines) + "\n"


def _references() -> Iterator[str]:
    for table in star_tables().values():
        for column in table.columns:
            if column.references not in (None, table.name):
                one = "||" if column.is_required else "|o"
                many = "o|" if table.key == (column.name,) else "o{"
                yield f"    {column.references} {one}--{many} {table.name} : {column.name}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_collection(Path(folder, "pages"), 10)
        summary = profilehouse.run(Path(folder, "pages"), Path(folder, "w.duckdb"))
        PAGE.write_text(dictionary(summary.warehouse), "utf-8")
