"""Buttons and menus as plain data, built from what the engine says is legal."""
