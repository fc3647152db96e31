"""A page's text to a record of what it shows whole."""
