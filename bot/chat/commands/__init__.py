"""The slash commands, each with the taps that belong to it. They hold no rules and no SQL."""

from discord import app_commands

from bot.chat.commands import information, lobby, moderation, panel, personal, playing, server
from bot.chat.commands.groups import AnyCommand, risk, riskmod

# Importing a module is what adds its subcommands and taps.
__all__ = ["COMMANDS", "lobby", "moderation", "panel", "personal", "server"]

COMMANDS: list[AnyCommand | app_commands.Group] = [
    risk,
    riskmod,
    *playing.COMMANDS,
    *information.COMMANDS,
]
