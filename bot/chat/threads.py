"""Making threads and forum posts, and finding out what the bot may do in a channel."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.chat.discord_errors import TRANSIENT, cause_of, is_transient
from bot.engine import Refusal, listed
from bot.presentation.formatting import as_text
from bot.presentation.notices import NEEDED_PERMISSIONS, THREAD_PERMISSIONS

Parent = discord.TextChannel | discord.ForumChannel

_LONGEST_NAME = 100
_LABELS = NEEDED_PERMISSIONS | THREAD_PERMISSIONS


class NoThread(Refusal):
    """Somebody has to change the server before there can be one."""


def channel_in(
    client: discord.Client, guild_id: int | None, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """None for an archived thread, too. Not `client.get_channel`, which searches every server."""
    guild = client.get_guild(guild_id or 0)
    return guild.get_channel_or_thread(channel) if guild else None


def may_attach_in(client: discord.Client, guild_id: int | None, channel_id: int) -> bool:
    if (channel := channel_in(client, guild_id, channel_id)) and channel.guild.me:
        with suppress(discord.ClientException):
            return channel.permissions_for(channel.guild.me).attach_files
    return True


def thread_parent(
    client: discord.Client, guild_id: int | None, channel_id: int, *, private: bool = False
) -> Parent:
    """The channel, or a thread's own, if the bot may make threads in it."""
    parent = channel_in(client, guild_id, channel_id)
    parent = parent.parent if isinstance(parent, discord.Thread) else parent
    if not isinstance(parent, Parent) or (private and parent.type is not discord.ChannelType.text):
        raise NoThread("This kind of channel has no threads. Use a text channel or a forum.")
    making = "create_private_threads" if private else "create_public_threads"
    if isinstance(parent, discord.ForumChannel):
        making = "send_messages"
    granted = parent.permissions_for(parent.guild.me)
    needed = "view_channel", making, "send_messages_in_threads"
    if missing := [_LABELS[name] for name in needed if not getattr(granted, name)]:
        raise NoThread(
            f"To make a {kind_of_thread(parent)} I need {listed(missing)} in {parent.mention}. "
            "A moderator can allow that in the channel's settings, under Permissions."
        )
    return parent


def kind_of_thread(parent: Parent) -> str:
    return "post" if isinstance(parent, discord.ForumChannel) else "thread"


def thread_name(name: str) -> str:
    return name[:_LONGEST_NAME].strip()


async def make_thread(parent: Parent, name: str, *, private: bool = False) -> discord.Thread:
    name = thread_name(name)
    try:
        if isinstance(parent, discord.ForumChannel):
            tags = [tag for tag in parent.available_tags if not tag.moderated]
            post = await parent.create_thread(
                name=name,
                content=f"**{as_text(name)}** is played here.",
                auto_archive_duration=10080,
                applied_tags=tags[:1] if parent.flags.require_tag else [],
            )
            return post.thread
        kinds = discord.ChannelType
        public = kinds.news_thread if parent.is_news() else kinds.public_thread
        kind = kinds.private_thread if private else public
        return await parent.create_thread(name=name, type=kind, auto_archive_duration=10080)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        raise NoThread(
            f"Discord would not let me make a {kind_of_thread(parent)} in {parent.mention}: "
            f"{as_text(error.text or cause_of(error))}"
        ) from error


async def add_members(thread: discord.Thread, users: Iterable[int]) -> None:
    """So that a public thread is in their list. They can open it anyway, so this may fail."""
    for user in users:
        with suppress(discord.HTTPException, *TRANSIENT):
            await thread.add_user(discord.Object(user))
