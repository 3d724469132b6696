"""Truces: offering one, giving notice, the news of a betrayal, and each player's record."""
