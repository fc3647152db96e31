"""Reads pull requests, reviews and issues. Each kind of forge is one file."""
