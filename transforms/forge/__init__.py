"""Transforms of one repository's pull requests and issues."""
