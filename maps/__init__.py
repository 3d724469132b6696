"""Maps: the format, its loader and checks, and the built-in boards."""
