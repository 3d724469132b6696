"""The strong computer player."""
