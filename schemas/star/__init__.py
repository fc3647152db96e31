"""The tables of the star, by subject, each with its key and references."""
