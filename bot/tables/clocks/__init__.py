"""Countdowns, quiet hours and outages, and waking a table when something is due."""
