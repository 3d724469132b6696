"""Looking at a game: its map, position, cards, standings and odds."""
