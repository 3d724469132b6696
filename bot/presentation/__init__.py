"""The words and scenes in which a game is told. Knows nothing of discord.py."""
