"""All that a warehouse and the files beside it hold."""

import profilehouse


def everything_stored(warehouse):
    """Compression hides even live text from a search of the bytes, so read every table too."""
    with profilehouse.connect(warehouse) as db:
        tables = db.execute("select schema_name, table_name from duckdb_tables()").fetchall()
        rows = [db.execute(f'from "{schema}"."{table}"').fetchall() for schema, table in tables]
    files = [file.read_bytes() for file in warehouse.parent.rglob("*") if file.is_file()]
    return repr(rows).lower(), b"".join(files).lower()
