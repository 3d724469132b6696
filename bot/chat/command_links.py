"""Turning the commands that a message advises into mentions, which can be tapped."""

import re
from collections.abc import Mapping

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat.outgoing import Outgoing
from bot.engine import listed
from bot.ui.formatting import MESSAGE_LIMIT, length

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
        """`ids` are Discord's, by top-level name. One server's own commands are not in any DM."""
        self._in_dms = frozenset() if guild else IN_DMS
        self._ids = {
            command.qualified_name: ids[top]
            for command in tree.walk_commands(guild=discord.Object(guild) if guild else None)
            if isinstance(command, app_commands.Command)
            and (top := command.qualified_name.split()[0]) in ids
        }

    def in_server(self, content: Outgoing) -> Outgoing:
        return _if_it_fits(content, self._linked(content.text, self._ids))

    def in_dm(self, content: Outgoing, channel: int | None) -> Outgoing:
        """Says where the commands work that a DM does not have. `channel` is the game's."""
        advised = [self._command_in(text) for text in _ADVICE.findall(content.text)]
        if away := [
            f"`/{name}`" for name in dict.fromkeys(advised) if name and name not in self._in_dms
        ]:
            where = f"<#{channel}>" if channel else "a server's channel"
            content = _if_it_fits(content, f"{content.text}\n-# Use {listed(away)} in {where}.")
        here = {name: number for name, number in self._ids.items() if name in self._in_dms}
        return _if_it_fits(content, self._linked(content.text, here))

    def _command_in(self, text: str) -> str | None:
        return next((name for name in self._ids if f"{text} ".startswith(f"{name} ")), None)

    def _linked(self, text: str, ids: Mapping[str, int]) -> str:
        """A mention cannot carry options, so a command that has some stays as text to copy."""
        return _ADVICE.sub(lambda m: f"</{m[1]}:{ids[m[1]]}>" if m[1] in ids else m[0], text)


def _if_it_fits(content: Outgoing, text: str) -> Outgoing:
    return replace(content, text=text) if length(text) <= MESSAGE_LIMIT else content
