"""The slash commands, each with the taps that belong to it. They hold no rules and no SQL."""

from discord import app_commands

from bot.chat.commands import (
    information,
    leagues,
    lists,
    lobby,
    moderation,
    opening,
    panel,
    past,
    personal,
    planning,
    playing,
    server,
)
from bot.chat.commands.groups import AnyCommand, risk, riskmod

# Imported only for their decorators, which add subcommands to the groups and register tap handlers.
SELF_REGISTERING = leagues, lists, lobby, moderation, opening, panel, personal, server

COMMANDS: list[AnyCommand | app_commands.Group] = [
    risk,
    riskmod,
    *playing.COMMANDS,
    *planning.COMMANDS,
    *information.COMMANDS,
    *past.COMMANDS,
]
