"""Raw profile files from git history."""
