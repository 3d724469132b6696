"""The commands that have subcommands, and what many commands share."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Any

from discord import app_commands

from bot.engine import listed
from bot.games.registry import presets

AnyCommand = app_commands.Command[Any, ..., None]
Suggestions = list[app_commands.Choice[str]]

# Short enough for an option's description, however many games are installed.
GAME_NAMES = shorten(listed(presets(), "or"), 80, placeholder="…")

risk = app_commands.Group(
    name="risk",
    description="Open, join and set up games",
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
)
# No default permissions: they cannot say "either of these, or a role", so the service checks.
riskmod = app_commands.Group(name="riskmod", description="Moderators' tools", guild_only=True)


def suggestions(texts: Iterable[str]) -> Suggestions:
    # Picking a suggestion shows its name, so the name and the value are the same.
    fitting = [text for text in texts if 0 < len(text) <= 100]
    return [app_commands.Choice(name=text, value=text) for text in fitting[:25]]
