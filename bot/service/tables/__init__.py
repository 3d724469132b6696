"""A table, and how one is loaded, changed and saved."""
