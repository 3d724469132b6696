"""Results of finished games, and the ratings made from them."""
