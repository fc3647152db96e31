"""The meaning of the columns that only the analysis views have."""

ANALYSIS_VIEWS: dict[str, dict[str, str]] = {}
