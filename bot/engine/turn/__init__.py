"""Rounds and turns, and the ways out of a game."""
