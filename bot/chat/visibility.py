"""Who may see a game or a league. Every list, menu, button and picture asks here."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.engine import Refusal
from bot.tables import Table

# Of the three seconds in which an interaction has to be acknowledged.
_SECONDS_TO_FETCH = 1.5
V = TypeVar("V", bound="Visible")


class Visible(Protocol):
    """A game, or anything else that has a channel and people who take part."""

    @property
    def guild(self) -> int | None: ...
    @property
    def channel(self) -> int: ...
    def belongs_to(self, user: int) -> bool: ...


async def may_see(interaction: discord.Interaction, subject: Visible) -> bool:
    """Whether the user may see it: they take part in it, or can read its channel."""
    if interaction.guild_id and subject.guild not in (None, interaction.guild_id):
        return False
    return subject.belongs_to(interaction.user.id) or await _can_read(interaction, subject.channel)


async def require_may_see(interaction: discord.Interaction, table: Table) -> None:
    with suppress(TimeoutError):
        if await asyncio.wait_for(may_see(interaction, table), _SECONDS_TO_FETCH):
            return
    raise Refusal(
        "You are not playing in that game, and I cannot tell that you may read its channel. "
        "If you may, use its buttons or commands there."
    )


async def visible(interaction: discord.Interaction, among: Sequence[V]) -> list[V]:
    seen = await asyncio.gather(*(may_see(interaction, each) for each in among))
    return [each for each, is_seen in zip(among, seen, strict=True) if is_seen]


async def _can_read(interaction: discord.Interaction, channel_id: int) -> bool:
    guild, member = interaction.guild, interaction.user
    if channel_id == interaction.channel_id:
        return True
    if not guild or not isinstance(member, discord.Member):
        return False
    try:
        # An archived thread has to be fetched.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        granted = channel.permissions_for(member)
    except (discord.HTTPException, discord.ClientException, discord.InvalidData, *TRANSIENT):
        return False
    is_private = channel.type is discord.ChannelType.private_thread
    return granted.view_channel and (granted.manage_threads or not is_private)
