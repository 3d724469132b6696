"""Keeping each lobby to one message, which is always current, and showing it in an answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from zlib import crc32

import discord
from msgspec.structs import replace

from bot.chat.command_links import CommandLinks
from bot.chat.delivery.kept_message import KeptMessages, Post
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.discord_errors import TRANSIENT
from bot.chat.interactions import Reply
from bot.chat.languages import Languages
from bot.chat.outgoing import Outgoing, replace_picture
from bot.chat.threads import may_attach_in
from bot.features.lobby import notices
from bot.features.lobby.message import (
    format_seats,
    invitation_rows,
    invitation_text,
    lobby_rows,
    lobby_text,
)
from bot.runtime.clock import Clock
from bot.tables import Table, TableStore
from bot.tables.preferences import People
from bot.tables.servers import Servers
from bot.ui.formatting import as_text
from bot.ui.images import Images, Picture
from bot.ui.scenes import described_empty, empty_board
from languages import Phrase, lazy, speaking, tr
from renderer import draw_map


def board_filename(table: Table) -> str:
    """The picture's name, which tells what board a lobby's message shows already."""
    return f"board-{table.map_key[:16]}-{crc32(table.game_name.encode())}.png"


@dataclass
class LobbyPoster:
    client: discord.Client
    tables: TableStore
    servers: Servers
    people: People
    images: Images
    links: CommandLinks
    messages: KeptMessages
    clock: Clock
    languages: Languages

    async def content(self, table: Table, changing: str | None = None) -> Outgoing:
        maps = (await self.servers.settings(table.guild)).map_keys
        with speaking(await self.languages.of_server(table.guild)):
            content = Outgoing(lobby_text(table), lobby_rows(table, maps, changing))
        return self.links.in_server(content)

    async def empty_board(self, table: Table) -> Picture:
        game_map = await self.images.game_map(table)
        with speaking(await self.languages.of_server(table.guild)):
            scene = empty_board(game_map, table.game_name)
            data = await self.images.draw_scene(table.channel, table.map_key, scene, draw_map)
            return Picture(data, board_filename(table), described_empty(game_map.board))

    async def adopt(self, table: Table, message: int) -> None:
        """Keep this message, in which a reply has shown the table, in place of any other."""
        async with self.messages.hold(f"lobby {table.id}", game_id=table.id) as kept:
            await kept.adopt(Post(table.channel, message, shows=table.sequence))

    async def refresh(self, table: Table) -> None:
        """Bring the message up to date, or close it with its lobby. Twice does no harm."""

        async def pictures() -> list[Picture]:
            may_attach = may_attach_in(self.client, table.guild, table.channel)
            return [await self.empty_board(table)] if may_attach else []

        async with self.messages.hold(f"lobby {table.id}", game_id=table.id) as kept:
            table, old = await self.tables.numbered(table.id) or table, kept.post
            if table.status == "lobby" and (not old or old.shows != table.sequence):
                new = Post(table.channel, 0, shows=table.sequence)
                await kept.adopt(await kept.show(await self.content(table), new, pictures=pictures))
            elif table.status != "lobby" and old:
                is_closed = await kept.edit(await self.content(table))
                for message in old.companions if is_closed else (old.message, *old.companions):
                    await self.messages.delete(old.channel, message)
                await kept.save(None)

    async def invite(self, table: Table, users: Sequence[int]) -> None:
        """Invite them in the lobby's channel, because they have not agreed to DMs."""
        now, pinged = self.clock.now(), []
        for user in users:
            own = await self.people.preferences(user)
            if own.reminders != "neither" and not own.quiet_until(now):
                pinged.append(user)
        mentions = discord.AllowedMentions(users=list(map(discord.Object, pinged)))
        with speaking(await self.languages.of_server(table.guild)):
            invitation = Outgoing(invitation_text(table, users, pinged), invitation_rows(table))
        sent = await invitation.send(
            self.messages.channel(table.channel).send, allowed_mentions=mentions
        )
        async with self.messages.hold(f"lobby {table.id}", game_id=table.id) as kept:
            if post := kept.post:
                await kept.save(replace(post, companions=(*post.companions, sent.id)))


@sends(notices.LobbyUpdate)
async def update_lobby(attempt: Attempt, delivery: notices.LobbyUpdate) -> None:
    await attempt.parts[LobbyPoster].refresh(attempt.table)


async def show_as_answer(reply: Reply, table: Table) -> None:
    poster = reply.part(LobbyPoster)
    await poster.adopt(table, await reply.publicly(await poster.content(table)))


async def update_tapped(reply: Reply, table: Table, changing: str | None = None) -> None:
    poster, tapped = reply.part(LobbyPoster), reply.interaction.message
    assert tapped
    shown = board_filename(table) in (attachment.filename for attachment in tapped.attachments)
    shown = shown and table.status == "lobby"
    await reply.update(await poster.content(table, changing), keep_picture=shown)
    await poster.adopt(table, tapped.id)
    if table.status != "lobby":
        await refresh(reply, table)
    elif not shown:
        await show_board(reply, table)


async def tell_of_change(reply: Reply, table: Table, what: Phrase) -> None:
    """Announce a change that was not made on the lobby's own message."""
    if table.status == "finished":
        async with reply.for_the_channel():
            await reply.publicly(
                tr(
                    "{what} The lobby for **{title}** has closed.",
                    what=what,
                    title=as_text(table.title),
                )
            )
    else:
        await reply.tell_channel(
            lazy("{what} That makes {seats}.", what=what, seats=format_seats(table))
        )
    await refresh(reply, table)


async def refresh(reply: Reply, table: Table) -> None:
    # The outbox tries again in a minute.
    with suppress(discord.HTTPException, *TRANSIENT):
        await reply.part(LobbyPoster).refresh(table)


async def show_board(reply: Reply, table: Table) -> None:
    """Added to the answer afterwards, since a board's first picture can take seconds."""
    if not reply.interaction.app_permissions.attach_files:
        return
    picture = await reply.part(LobbyPoster).empty_board(table)
    now = await reply.bot.tables.find(table.channel)
    if now and now.status == "lobby" and board_filename(now) == board_filename(table):
        # The lobby works without it, and the next tap tries again.
        with suppress(discord.HTTPException, *TRANSIENT):
            await replace_picture(reply.interaction.edit_original_response, picture)
