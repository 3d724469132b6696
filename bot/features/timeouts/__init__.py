"""What happens as a player's time runs down, and when it runs out."""
