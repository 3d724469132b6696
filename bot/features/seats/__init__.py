"""Seats in a running game: their time runs out, they lapse, and they change hands."""
