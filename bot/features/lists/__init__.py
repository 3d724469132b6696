"""A server's games: its hub, those that are open, and those that are over."""
