"""Where inputs come from: files of pages, and git repositories."""
