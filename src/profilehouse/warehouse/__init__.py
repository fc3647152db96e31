"""The DuckDB file: drafts, loading, the star, decisions and exports."""
