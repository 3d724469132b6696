"""What players can do for each other with no moderator: time, pauses, the clock and seats."""
