"""Answering commands and taps."""
