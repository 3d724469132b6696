"""Pure work that takes long enough to slow other games, done in other processes."""
