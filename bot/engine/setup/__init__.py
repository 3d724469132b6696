"""Getting the starting armies onto the board."""
