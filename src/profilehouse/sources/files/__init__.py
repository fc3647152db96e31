"""Finding input files and reading them as text."""
