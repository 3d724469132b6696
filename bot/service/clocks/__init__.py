"""Deadlines, and whatever stops or reads the time."""
