"""Answering an interaction, whatever happens. A refusal is private and changes nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord

from bot.chat.client import Interaction
from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.presentation.formatting import names_players, pages, with_names
from bot.service.channel_access import regain_channel
from bot.service.tables.change import Report
from bot.service.tables.table import Caller, Person, Table
from db.errors import StoreError
from maps.errors import MapError

log = logging.getLogger(__name__)

P = ParamSpec("P")

# One user's commands beyond this many at once are refused. A refused one goes on counting for a
# second, so a flood stays refused until it slows, instead of keeping every drawing thread busy.
_MOST_AT_ONCE = 4
_REFUSAL_COUNTS_FOR = 1
_SLOW_DOWN = "Slow down a little: I am still working on your last commands. This one did nothing."
_BROKE = "Something went wrong on my side, and it has been logged. The game is as it was."
_SAVED_BUT = "That was done and saved, but I could not show it. `/map` shows how things stand."


def answered(
    handler: Callable[Concatenate[Interaction, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    """The one place where a player's mistake is told apart from a fault of ours."""

    @wraps(handler)
    async def guarded(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        in_hand, user = interaction.client.in_hand, interaction.user.id
        task = asyncio.current_task()
        assert task
        in_hand.setdefault(user, set()).add(task)
        flooding = len(in_hand[user]) > _MOST_AT_ONCE
        try:
            if flooding:
                raise Refusal(_SLOW_DOWN)
            await handler(interaction, *args, **kwargs)
        except Exception as error:
            with suppress(discord.HTTPException, *TRANSIENT):
                await _explain(interaction, await _explanation(interaction, error))
            if flooding:
                await asyncio.sleep(_REFUSAL_COUNTS_FOR)
        finally:
            in_hand[user].remove(task)
            if not in_hand[user]:
                del in_hand[user]

    return guarded


async def _explain(interaction: Interaction, text: str) -> None:
    # A followup cannot stand in for a deferred reply: Discord has deprecated that.
    deferred = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    if deferred and not (await interaction.original_response()).content:
        await interaction.edit_original_response(content=text)
    else:
        await privately(interaction, text)


async def _explanation(interaction: Interaction, error: Exception) -> str:
    if isinstance(error, Refusal):
        channel = channel_of(interaction)
        table = await interaction.client.tables.find(channel) if names_players(str(error)) else None
        return with_names(table, str(error)) if table else str(error)
    if isinstance(error, MapError):
        return f"That map cannot be used.\n```\n{str(error).replace('`', ' ')[:1500]}\n```"
    saved = interaction.extras.get("saved")
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        unsaved = f"I could not save that, so nothing has changed. For whoever hosts me: {error}"
        return _SAVED_BUT if saved else unsaved
    if isinstance(error, (discord.HTTPException, *TRANSIENT)):
        log.warning("Could not answer in channel %s: %s", interaction.channel_id, cause_of(error))
        return _SAVED_BUT if saved else "Discord did not take my answer. Check, and try again."
    log.error("A command failed in channel %s", interaction.channel_id, exc_info=error)
    return _SAVED_BUT if saved else _BROKE


def person_of(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name, user.name)


def channel_of(interaction: Interaction) -> int:
    """The channel whose game is meant. For a tap, that is wherever the button's game is."""
    return int(interaction.extras.get("channel") or interaction.channel_id or 0)


def caller_of(interaction: Interaction) -> Caller:
    user = interaction.user
    return Caller(
        user.id,
        user.display_name,
        user.name,
        channel_of(interaction),
        interaction.guild_id,
        getattr(interaction.channel, "parent_id", None),
        manages_channel=_manages(interaction.permissions)
        and channel_of(interaction) == interaction.channel_id,
        manages_server=isinstance(user, discord.Member) and _manages(user.guild_permissions),
        roles=tuple(role.id for role in getattr(user, "roles", ())),
        channel_is_usable=_shows_channel_is_usable(interaction),
    )


def bot_is_in_server(interaction: Interaction) -> bool:
    """An app can be added with its commands alone."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def _shows_channel_is_usable(interaction: Interaction) -> bool:
    """Moderators can give commands in a locked thread, where nobody else can."""
    here = channel_of(interaction) == interaction.channel_id
    locked = getattr(interaction.channel, "locked", False)
    return here and not locked and bot_is_in_server(interaction)


def _manages(permissions: discord.Permissions) -> bool:
    return permissions.manage_guild or permissions.manage_channels or permissions.administrator


async def table_of(interaction: Interaction) -> tuple[Table, str | None]:
    """The channel's table, and the caller's colour at it."""
    tables = interaction.client.tables
    table = await tables.at(channel_of(interaction))
    if table.paused == "unreachable" and _shows_channel_is_usable(interaction):
        table = await regain_channel(tables, table)
    return table, table.colour_of(interaction.user.id)


async def table_if_any(interaction: Interaction) -> tuple[Table | None, str | None]:
    """The same, for what can be answered in a channel that has no game. It changes nothing."""
    table = await interaction.client.tables.find(channel_of(interaction))
    return table, table.colour_of(interaction.user.id) if table else None


async def privately(interaction: Interaction, content: Outgoing | str) -> None:
    message = Outgoing(content) if isinstance(content, str) else content
    await _reset_menus(interaction)
    if interaction.response.is_done():
        await message.send(interaction.followup.send, ephemeral=True)
    else:
        await message.send(interaction.response.send_message, ephemeral=True)


async def _reset_menus(interaction: Interaction) -> None:
    """Until its message is edited, a menu keeps the entry chosen, and ignores it a second time."""
    if not interaction.message or "values" not in (interaction.data or {}):
        return
    same = discord.ui.View.from_message(interaction.message, timeout=None)
    same.stop()
    if not interaction.response.is_done():
        await interaction.response.edit_message(view=same)
    elif interaction.response.type is discord.InteractionResponseType.deferred_message_update:
        await interaction.edit_original_response(view=same)


async def in_pages(interaction: Interaction, lines: Sequence[str]) -> None:
    for page in pages(lines):
        await privately(interaction, page)


async def publicly(interaction: Interaction, content: Outgoing) -> None:
    interaction.extras["saved"] = True
    await content.send(interaction.response.send_message)


async def announce(interaction: Interaction, report: Report) -> None:
    """Answer in the channel, with the map."""
    interaction.extras["saved"] = True
    if is_on_private_message(interaction):
        await conclude(interaction, "Done.")
    else:
        # Not earlier: once deferred in public, a refusal could not be private.
        await interaction.response.defer(thinking=True)
    await interaction.client.poster.reply(interaction, report)


def is_on_private_message(interaction: Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def show(
    interaction: Interaction, make: Callable[[], Awaitable[Outgoing]], *, keep_picture: bool = False
) -> None:
    """Answer privately with what takes a moment. A tap on a private message replaces it."""
    if is_on_private_message(interaction):
        await interaction.response.defer()
    else:
        await interaction.response.defer(ephemeral=True, thinking=True)
    content = await make()
    await content.edit(interaction.edit_original_response, keep_picture=keep_picture)


async def conclude(interaction: Interaction, text: str) -> None:
    """Replace a private question with its outcome, so that it cannot be answered twice."""
    interaction.extras["saved"] = True
    if not is_on_private_message(interaction):
        await privately(interaction, text)
    elif interaction.response.is_done():
        await Outgoing(text).edit(interaction.edit_original_response)
    else:
        await Outgoing(text).edit(interaction.response.edit_message)
