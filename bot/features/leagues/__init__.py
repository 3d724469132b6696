"""Leagues: rounds of games that seat, start and score themselves."""
