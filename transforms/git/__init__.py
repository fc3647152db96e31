"""What is derived from the facts of git history."""
