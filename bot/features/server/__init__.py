"""Moderators' tools for the whole server: its settings and its own maps."""
