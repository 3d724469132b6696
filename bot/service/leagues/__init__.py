"""Leagues: signing up, pairing, playing the rounds, and the standings."""
