"""Answering commands and taps."""

from bot.chat.interactions.commands import Suggestions, command, suggestions
from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply

__all__ = ["Reply", "Suggestions", "command", "handles", "suggestions"]
