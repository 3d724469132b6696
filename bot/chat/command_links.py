"""Turning the commands that a message advises into mentions, which can be tapped."""

import re
from collections.abc import Mapping

import discord
from discord import app_commands

from bot.chat.outgoing import Outgoing
from bot.engine import listed

# Discord offers a group in DMs whole or not at all, so the rest of `/risk` is refused there.
IN_DMS = frozenset(
    {
        "turn",
        *(f"risk {name}" for name in ("games", "settings", "help", "holiday", "rules", "forget")),
    }
)
_ADVICE = re.compile(r"`/([^`]+)`")


class CommandLinks:
    def __init__(self) -> None:
        # By each command's full name.
        self._ids: dict[str, int] = {}
        self._in_dms = IN_DMS

    def learn(
        self, tree: app_commands.CommandTree, ids: Mapping[str, int], guild: int | None
    ) -> None:
        """Note Discord's ids, by top-level name. One server's own commands are in no DM."""
        self._in_dms = frozenset() if guild else IN_DMS
        self._ids = {
            command.qualified_name: ids[top]
            for command in tree.walk_commands(guild=discord.Object(guild) if guild else None)
            if isinstance(command, app_commands.Command)
            and (top := command.qualified_name.split()[0]) in ids
        }

    def in_server(self, content: Outgoing) -> Outgoing:
        return content.with_text(self._linked(content.text, self._ids))

    def in_dm(self, content: Outgoing, channel: int | None) -> Outgoing:
        """Says where the commands work that a DM does not have. `channel` is the game's."""
        advised = [self._command_in(text) for text in _ADVICE.findall(content.text)]
        if away := [
            f"`/{name}`" for name in dict.fromkeys(advised) if name and name not in self._in_dms
        ]:
            where = f"<#{channel}>" if channel else "a server's channel"
            content = content.with_remark(f"-# Use {listed(away)} in {where}.")
        here = {name: number for name, number in self._ids.items() if name in self._in_dms}
        return content.with_text(self._linked(content.text, here))

    def _command_in(self, text: str) -> str | None:
        return next((name for name in self._ids if f"{text} ".startswith(f"{name} ")), None)

    def _linked(self, text: str, ids: Mapping[str, int]) -> str:
        """The text with commands as mentions. One with options cannot be, so it stays text."""
        return _ADVICE.sub(lambda m: f"</{m[1]}:{ids[m[1]]}>" if m[1] in ids else m[0], text)
