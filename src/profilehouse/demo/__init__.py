"""Invented people and their pages, for the demo, the tests and the benchmarks."""
