"""The tables that files are staged as, and those that a page is parsed into."""
