"""Finding a game for whoever wants one: a seat that needs a substitute, or an open table."""
