"""The tables of a reading of git history, and those derived from it."""
