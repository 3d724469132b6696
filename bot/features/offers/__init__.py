"""Offers between people: making, answering and settling one, whatever it is about."""
