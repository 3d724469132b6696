"""Rule modules that an option adds to a game."""
