"""Writes docs/dictionary.md from the comments in a real warehouse. Run it with `make docs`."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import profilehouse
from profilehouse.demo.collection import write_collection
from profilehouse.schemas.discovery import star_tables
from profilehouse.warehouse.scripts import models
from profilehouse.warehouse.tiers import by_tier

PAGE = Path(__file__).with_name("dictionary.md")
GENERATED = "<!-- Everything below is written by `make docs`. -->\n"

_TIERS = {
    "answers": "Start with these views.",
    "detail": "The views behind the answers, and those for narrower questions.",
    "operations": "What was loaded and decided, and what went wrong.",
    "star": "The tables that the views read, for BI tools to join.",
}
_COLUMNS = """
    select table_name, column_name, data_type, comment from duckdb_columns()
    where schema_name = 'main' and not internal order by column_index
"""


def dictionary(warehouse: Path) -> str:
    columns = defaultdict(list)
    with profilehouse.connect(warehouse) as connection:
        for relation, name, kind, meaning in connection.execute(_COLUMNS).fetchall():
            columns[relation].append(f"| `{name}` | {kind} | {meaning} |")
    relations = {model.name: model for model in models("views", "star")}
    lines = []
    for tier, names in by_tier(relations).items():
        lines += ["", f"## {tier.capitalize()}", "", _TIERS[tier]]
        if tier == "star":
            lines += ["", "```mermaid", "erDiagram", *_references(), "```"]
        for name in names:
            lines += ["", f"### {name}", "", relations[name].description, ""]
            if table := star_tables().get(name):
                lines += [f"Key: {', '.join(f'`{column}`' for column in table.key)}.", ""]
            lines += ["| Column | Type | Meaning |", "|---|---|---|", *columns[name]]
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
