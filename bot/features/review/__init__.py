"""The story of a game that is over: its chances, its turning point, honours, and My game."""
