"""Showing a lobby in answer to a command or a tap."""

from contextlib import suppress

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import replace_picture
from bot.features.lobby.message import format_seats
from bot.features.lobby.posts import LobbyPoster, board_filename
from bot.tables.table import Table
from bot.ui.formatting import as_text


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


async def tell_of_change(reply: Reply, table: Table, what: str) -> None:
    """For a change that was not made on the lobby's own message."""
    if table.status == "finished":
        await reply.publicly(f"{what} The lobby for **{as_text(table.title)}** has closed.")
    else:
        await reply.publicly(f"{what} That makes {format_seats(table)}.")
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
