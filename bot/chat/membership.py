"""Whether somebody is still in a game's server. Without the members intent, only a fetch tells."""

import asyncio

import discord
from cachetools import LRUCache

from bot.chat.discord_errors import TRANSIENT, UNKNOWN_MEMBER, code_of
from bot.engine import Refusal
from bot.runtime.clock import Clock
from bot.tables import Table, TableStore
from bot.tables.hooks import on_leaving_server
from languages import tr

_ANSWER_HOLDS_FOR = 60
_ANSWERS_REMEMBERED = 5000
# Of the three seconds in which an interaction has to be acknowledged.
_SECONDS_TO_FETCH = 1.0


class Membership:
    def __init__(self, client: discord.Client, tables: TableStore, clock: Clock) -> None:
        self._client = client
        self._tables = tables
        self._clock = clock
        # By server and user: when Discord was asked, and whether they were a member, if it said.
        self._answers: LRUCache[tuple[int, int], tuple[float, bool | None]] = LRUCache(
            _ANSWERS_REMEMBERED
        )

    def seen_in(self, guild: int | None, user: int) -> None:
        """Forget that the user had left: a command in the server shows that they are back."""
        if guild and (guild, user) in self._answers and not self._answers[guild, user][1]:
            del self._answers[guild, user]

    async def require(self, table: Table, user: int, *, for_certain: bool) -> None:
        """Refuse a tap in a DM by somebody who has left. A slow Discord holds up no turn."""
        is_member = await self.check(table, user, for_certain=for_certain)
        if is_member is False:
            raise Refusal(
                tr(
                    "You are no longer in this game's server, so you cannot play in it. If you "
                    "come back, use `/risk join` in the game's channel."
                )
            )
        if is_member is None and for_certain:
            raise Refusal(
                tr(
                    "I cannot check that from here now. Use `/risk join` in {link}.",
                    link=table.link,
                )
            )

    async def check(self, table: Table, user: int, *, for_certain: bool = False) -> bool | None:
        """Whether they are a member, if Discord says. Whoever has left loses their place."""
        key, now = (table.guild or 0, user), self._clock.now()
        asked_at, is_member = self._answers.get(key, (0, None))
        if not 0 <= now - asked_at < _ANSWER_HOLDS_FOR or (for_certain and is_member is not False):
            is_member = await self.ask(*key)
            self._answers[key] = now, is_member
        if is_member is False:
            await self.note_leaving(table, user)
        return is_member

    async def note_leaving(self, table: Table, user: int) -> None:
        if table.status != "finished" and user in table.members:
            async with self._tables.change(table.channel) as change:
                if change.table.id == table.id and change.table.status != "finished":
                    on_leaving_server.run(change, user)

    async def ask(self, guild_id: int, user: int) -> bool | None:
        """Whether they are in the server. None if Discord does not say."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return None
        try:
            async with asyncio.timeout(_SECONDS_TO_FETCH):
                await guild.fetch_member(user)
        except (discord.HTTPException, *TRANSIENT) as error:
            return False if code_of(error) == UNKNOWN_MEMBER else None
        return True
