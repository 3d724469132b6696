"""A private thread for each team, and adding players to threads."""
