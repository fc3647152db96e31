"""What the commands and the report ask of a warehouse."""
