"""A server's games: those that are open, and those that are over."""
