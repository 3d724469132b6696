"""Who may see a game or a league. Every list, menu, button and picture asks here."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.engine import Refusal
from bot.tables import Table
from languages import tr

# Of the three seconds in which an interaction has to be acknowledged.
_SECONDS_TO_FETCH = 1.5
Place = discord.abc.GuildChannel | discord.Thread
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
        tr(
            "You are not playing in that game, and I cannot tell that you may read its channel. "
            "If you may, use its buttons or commands there."
        )
    )


async def visible(interaction: discord.Interaction, among: Sequence[V]) -> list[V]:
    seen = await asyncio.gather(*(may_see(interaction, each) for each in among))
    return [each for each, is_seen in zip(among, seen, strict=True) if is_seen]


async def _can_read(interaction: discord.Interaction, channel_id: int) -> bool:
    member = interaction.user
    if channel_id == interaction.channel_id:
        return True
    if not interaction.guild or not isinstance(member, discord.Member):
        return False
    return await can_read(member, channel_id)


async def can_read(member: discord.Member, channel_id: int) -> bool:
    guild = member.guild
    try:
        # An archived thread has to be fetched.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        granted = channel.permissions_for(member)
    except (discord.HTTPException, discord.ClientException, discord.InvalidData, *TRANSIENT):
        return False
    is_private = channel.type is discord.ChannelType.private_thread
    return granted.view_channel and (granted.manage_threads or not is_private)


def readers_may_see(board: discord.TextChannel, other: Place | None) -> bool:
    """Whether everybody who can read the first channel can read the other. In doubt, not.

    The bot is not told who has which roles, so it goes by the two channels' permissions alone.
    """
    if isinstance(other, discord.Thread):
        other = None if other.is_private() else other.parent
    if other is None:
        return False
    for role in board.guild.roles:
        if board.permissions_for(role).view_channel > other.permissions_for(role).view_channel:
            return False
    (let_in, shut_out), (let_in_there, shut_out_there) = _exceptions(board), _exceptions(other)
    is_open_to_all = other.permissions_for(board.guild.default_role).view_channel
    if is_open_to_all and not shut_out_there:
        return True
    roles = set() if shut_out_there else {role.id for role in board.guild.roles}
    return shut_out_there <= shut_out and let_in - roles - {board.guild.me.id} <= let_in_there


def _exceptions(channel: discord.abc.GuildChannel) -> tuple[set[int], set[int]]:
    """The roles and members that the channel lets in by name, and those that it shuts out."""
    views = {who.id: granted.view_channel for who, granted in channel.overwrites.items()}
    views.pop(channel.guild.default_role.id, None)
    return {w for w in views if views[w]}, {w for w in views if views[w] is False}
