"""Answering commands, taps and DMs."""

from bot.chat.interactions.base_reply import BaseReply
from bot.chat.interactions.commands import command
from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply

__all__ = ["BaseReply", "Reply", "command", "handles"]
