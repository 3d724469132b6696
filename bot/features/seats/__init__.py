"""Seats that lapse, and that change hands, in a running game."""
