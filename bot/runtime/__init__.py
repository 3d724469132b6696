"""Machinery that knows nothing of tables: time, background work, parts and hooks."""
