"""Turning the commands that a message advises into mentions, which can be tapped."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.outgoing import Outgoing
from languages import listed, tr

# Where a command works. That of a "game" also works in a team's thread, and in a player's DMs.
Scope = Literal["server", "game", "anywhere"]
_ADVICE = re.compile(r"`/([^`]+)`")


def scope_of(command: app_commands.Command[Any, ..., Any] | app_commands.ContextMenu) -> Scope:
    scope: Scope = command.extras["scope"]
    return scope


class CommandLinks:
    def __init__(self) -> None:
        # By each command's full name.
        self._ids: dict[str, int] = {}
        self._in_dms: set[str] = set()

    def learn(
        self, tree: app_commands.CommandTree, ids: Mapping[str, int], guild: int | None
    ) -> None:
        """Note Discord's ids, by top-level name. One server's own commands are in no DM."""
        for command in tree.walk_commands(guild=discord.Object(guild) if guild else None):
            name = command.qualified_name
            if isinstance(command, app_commands.Command) and name.split()[0] in ids:
                self._ids[name] = ids[name.split()[0]]
                if scope_of(command) != "server" and not guild:
                    self._in_dms.add(name)

    def in_server(self, content: Outgoing) -> Outgoing:
        return content.with_text(self._linked(content.text, self._ids))

    def in_dm(self, content: Outgoing, channel: int | None) -> Outgoing:
        """Says where the commands work that a DM does not have. `channel` is the game's."""
        advised = [self._command_in(text) for text in _ADVICE.findall(content.text)]
        if away := [
            f"`/{name}`" for name in dict.fromkeys(advised) if name and name not in self._in_dms
        ]:
            where = f"<#{channel}>" if channel else tr("a server's channel")
            content = content.with_remark(
                tr("-# Use {away} in {where}.", away=listed(away), where=where)
            )
        here = {name: number for name, number in self._ids.items() if name in self._in_dms}
        return content.with_text(self._linked(content.text, here))

    def _command_in(self, text: str) -> str | None:
        return next((name for name in self._ids if f"{text} ".startswith(f"{name} ")), None)

    def _linked(self, text: str, ids: Mapping[str, int]) -> str:
        """The text with commands as mentions. One with options cannot be, so it stays text."""
        return _ADVICE.sub(lambda m: f"</{m[1]}:{ids[m[1]]}>" if m[1] in ids else m[0], text)
