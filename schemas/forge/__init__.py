"""The tables of what a forge knows of a repository, and those derived from it."""
