"""The real bot on an offline Discord, behind a small web page."""
