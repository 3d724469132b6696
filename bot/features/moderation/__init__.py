"""Moderators' tools for one game."""
