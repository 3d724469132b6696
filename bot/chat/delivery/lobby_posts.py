"""Keeping each lobby to one message, which is always current."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.command_links import CommandLinks
from bot.chat.discord_errors import TRANSIENT
from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing
from bot.chat.threads import may_attach_in
from bot.panel.lobby import invitation_rows, invitation_text, lobby_rows, lobby_text
from bot.service.preferences import preferences_of
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from db import games


class LobbyPost(Struct, frozen=True):
    message: int
    # The table's sequence number, as the message shows it.
    sequence: int
    invitations: tuple[int, ...] = ()


class LobbyPoster:
    def __init__(
        self, client: discord.Client, tables: TableStore, images: ImageService, links: CommandLinks
    ) -> None:
        self._client = client
        self._tables = tables
        self._images = images
        self._links = links
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def content(self, table: Table, changing: str | None = None) -> Outgoing:
        settings = await self._tables.servers.settings(table.guild)
        rows = lobby_rows(table, settings.map_keys, changing)
        return self._links.in_server(Outgoing(lobby_text(table), rows))

    async def record(self, table: Table, message: int) -> None:
        """A reply has shown the table in this message, which replaces any other."""
        async with self._lock(table):
            old = await self._current(table)
            if table.status == "lobby":
                invitations = old.invitations if old else ()
                await self._remember(table, LobbyPost(message, table.sequence, invitations))
        if old and old.message != message:
            await self._delete(table, old.message)

    async def refresh(self, table: Table) -> None:
        """Doing it twice does no harm."""
        async with self._lock(table):
            table = await self._tables.numbered(table.id) or table
            old = await self._current(table)
            if table.status != "lobby":
                if old:
                    await self._close(table, old)
            elif not old or old.sequence != table.sequence:
                edited = old and await self._edit(table, old.message)
                message = old.message if old and edited else await self._post(table)
                invitations = old.invitations if old else ()
                await self._remember(table, LobbyPost(message, table.sequence, invitations))
                if old and not edited:
                    await self._delete(table, old.message)

    async def invite(self, table: Table, users: Sequence[int]) -> None:
        """In the lobby's channel, because they have not agreed to DMs."""
        now, pinged = self._tables.now(), []
        for user, own in (await preferences_of(self._tables.database.reads, users)).items():
            is_quiet = own.quiet_hours and own.quiet_hours.over_at(now) > now
            if own.reminders != "neither" and not is_quiet:
                pinged.append(user)
        mentions = discord.AllowedMentions(users=list(map(discord.Object, pinged)))
        sent = await Outgoing(invitation_text(table, users, pinged), invitation_rows(table)).send(
            self._channel(table).send, allowed_mentions=mentions
        )
        async with self._lock(table):
            if post := await self._current(table):
                await self._remember(table, replace(post, invitations=(*post.invitations, sent.id)))

    async def _post(self, table: Table) -> int:
        content = await self.content(table)
        if may_attach_in(self._client, table.guild, table.channel):
            content = replace(content, pictures=[await self._images.empty_board(table)])
        return (await content.send(self._channel(table).send)).id

    async def _edit(self, table: Table, message: int) -> bool:
        """False if it is gone, its thread is archived, or edits to old messages have run out."""
        content, old = await self.content(table), self._channel(table).get_partial_message(message)
        try:
            await content.edit(old.edit, keep_picture=table.status == "lobby")
        except (discord.HTTPException, *TRANSIENT):
            return False
        return True

    async def _close(self, table: Table, post: LobbyPost) -> None:
        if not await self._edit(table, post.message):
            await self._delete(table, post.message)
        for invitation in post.invitations:
            await self._delete(table, invitation)
        await self._remember(table, None)

    async def _delete(self, table: Table, message: int) -> None:
        # Only tidying: an old message's buttons still give the right answer.
        with suppress(discord.HTTPException, *TRANSIENT):
            await self._channel(table).get_partial_message(message).delete()

    def _channel(self, table: Table) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(table.channel)

    def _lock(self, table: Table) -> asyncio.Lock:
        return self._locks.setdefault(table.id, asyncio.Lock())

    async def _current(self, table: Table) -> LobbyPost | None:
        stored = await games.lobby_post(self._tables.database.reads, table.id)
        return msgspec.json.decode(stored, type=LobbyPost) if stored else None

    async def _remember(self, table: Table, post: LobbyPost | None) -> None:
        async with self._tables.database.transaction() as queries:
            stored = msgspec.json.encode(post) if post else None
            await games.set_lobby_post(queries, table.id, stored)
