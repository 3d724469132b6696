"""A table, its log and its clocks, and saving them. Every feature builds on this."""
