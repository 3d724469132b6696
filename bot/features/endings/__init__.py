"""How a game ends: resigning, draws, claiming the win, and the finale."""
