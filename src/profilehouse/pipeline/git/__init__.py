"""The source of git history: clones, addresses and folders of readings."""
