"""Typed orders to actions and back, and their completion. Knows nothing of Discord."""
