"""Territory cards."""
