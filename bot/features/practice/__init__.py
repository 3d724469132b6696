"""A first game: one person against computers, with its first turn taught."""
