"""The one definition of each column: type, checks, meaning and caveat."""
