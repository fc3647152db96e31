"""A forge as a source."""
