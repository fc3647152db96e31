"""One model, view or audit in each file."""
