"""Plans: a player's orders for one turn, written beforehand. A plan is a tuple of actions."""
