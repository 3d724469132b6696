"""Whether a member may see a game's channel. A list of games gives no hidden one away."""

import discord

from bot.chat.discord_errors import TRANSIENT
from bot.service.tables.table import Table


async def can_view(interaction: discord.Interaction, table: Table) -> bool:
    user = interaction.user.id
    if table.seat_of(user) or table.host == user:
        return True
    return await can_view_channel(interaction, table.channel)


async def can_view_channel(interaction: discord.Interaction, channel_id: int) -> bool:
    guild, member = interaction.guild, interaction.user
    if channel_id == interaction.channel_id:
        return True
    if not guild or not isinstance(member, discord.Member):
        return False
    try:
        # An archived thread has to be fetched.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        granted = channel.permissions_for(member)
    except (discord.HTTPException, discord.ClientException, *TRANSIENT):
        return False
    is_private = channel.type is discord.ChannelType.private_thread
    return granted.view_channel and (granted.manage_threads or not is_private)
