"""Computer players. They keep nothing between moves, and know only what a player would."""

from bot.ai.levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
