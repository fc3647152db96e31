"""Text to polars frames. No I/O, no Prefect, no DuckDB."""
