"""What an interaction says of who is calling, and from where."""

import discord

from bot.tables.table import Caller, Person


def person_of(member: discord.Member) -> Person:
    return Person(member.id, member.display_name, member.name)


def caller_of(interaction: discord.Interaction, channel: int) -> Caller:
    """`channel` is the game's, which need not be where the interaction came from."""
    user, here = interaction.user, channel == interaction.channel_id
    # Moderators can give commands in a locked thread, where nobody else can.
    locked = getattr(interaction.channel, "locked", False)
    return Caller(
        user.id,
        user.display_name,
        user.name,
        channel,
        interaction.guild_id,
        getattr(interaction.channel, "parent_id", None),
        manages_channel=here and _manages(interaction.permissions),
        manages_server=isinstance(user, discord.Member) and _manages(user.guild_permissions),
        roles=tuple(role.id for role in getattr(user, "roles", ())),
        channel_is_usable=here and not locked and bot_is_in_server(interaction),
    )


def bot_is_in_server(interaction: discord.Interaction) -> bool:
    """An app can be added with its commands alone."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def _manages(permissions: discord.Permissions) -> bool:
    return permissions.manage_guild or permissions.manage_channels or permissions.administrator
