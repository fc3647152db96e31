"""Developer profiles in a DuckDB warehouse."""
