"""The source of profile pages: files, archives and crawls."""
