"""Writes docs/dictionary.md from the comments in a real warehouse. Run it with `make docs`."""

import tempfile
from itertools import groupby
from pathlib import Path

import profilehouse
from profilehouse.demo.collection import write_collection

PAGE = Path(__file__).with_name("dictionary.md")
GENERATED = "<!-- Everything below is written by `make docs`. -->\n"

_COLUMNS = """
    with relations as (
        select view_name as table_name, comment, 'Views' as part from duckdb_views()
        where not internal
        union all
        select table_name, comment, 'The star' from duckdb_tables() where schema_name = 'main'
    )
    select part, table_name, relations.comment, column_name, data_type, columns.comment
    from relations inner join duckdb_columns() as columns using (table_name)
    where schema_name = 'main'
    order by part desc, table_name, column_index
"""


def dictionary(warehouse: Path) -> str:
    with profilehouse.connect(warehouse) as connection:
        rows = connection.execute(_COLUMNS).fetchall()
    lines = []
    for part, relations in groupby(rows, key=lambda row: row[0]):
        lines += ["", f"## {part}"]
        for (name, comment), columns in groupby(relations, key=lambda row: row[1:3]):
            lines += [
                "",
                f"### {name}",
                "",
                comment,
                "",
                "| Column | Type | Meaning |",
                "|---|---|---|",
            ]
            lines += [
                f"| `{column}` | {kind} | {meaning} |" for *_, column, kind, meaning in columns
            ]
    return PAGE.read_text("utf-8").partition(GENERATED)[0] + GENERATED + "\n".join(lines) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_collection(Path(folder, "pages"), 10)
        summary = profilehouse.run(Path(folder, "pages"), Path(folder, "w.duckdb"))
        PAGE.write_text(dictionary(summary.warehouse), "utf-8")
