"""The events of Middle-earth."""
