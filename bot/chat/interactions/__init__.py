"""Answering commands and taps."""

from bot.chat.interactions.commands import command
from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply

__all__ = [
    "Reply",
    "command",
    "handles",
]
