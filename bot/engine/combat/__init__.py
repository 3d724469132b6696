"""Attacks, their dice and their odds."""
