"""Which captures are of one person."""
