"""Rounds in which everybody plans at once."""
