"""The command line: a thin layer over the flows and the warehouse."""
