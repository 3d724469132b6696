"""Moderators' tools, for one game and for the whole server."""
