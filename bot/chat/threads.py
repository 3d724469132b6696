"""Making threads and forum posts, and finding out what the bot may do in a channel."""

from contextlib import suppress
from typing import Literal

import discord

from bot.chat.discord_errors import cause_of, is_transient
from bot.chat.permissions import NEEDED_PERMISSIONS, THREAD_PERMISSIONS
from bot.engine import Refusal
from bot.ui.formatting import as_text
from languages import lazy, listed, tr

Parent = discord.TextChannel | discord.ForumChannel
# Members of a "private" thread can bring others in by a mention. Those of a "closed" one cannot.
Privacy = Literal["public", "private", "closed"]
_LONGEST_NAME = 100
_LABELS = NEEDED_PERMISSIONS | THREAD_PERMISSIONS
_HOW_TO_ALLOW = lazy("A moderator can allow that in the channel's settings, under Permissions.")


class NoThread(Refusal):
    """Somebody has to change the server before there can be one."""


def channel_in(
    client: discord.Client, guild_id: int | None, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """The cached channel or open thread. `client.get_channel` would search every server."""
    guild = client.get_guild(guild_id or 0)
    return guild.get_channel_or_thread(channel) if guild else None


def may_attach_in(client: discord.Client, guild_id: int | None, channel_id: int) -> bool:
    if (channel := channel_in(client, guild_id, channel_id)) and channel.guild.me:
        with suppress(discord.ClientException):
            return channel.permissions_for(channel.guild.me).attach_files
    return True


def privacy_beside(channel: object) -> Privacy:
    """What is begun in a private thread goes on in private threads."""
    is_private = getattr(channel, "type", None) is discord.ChannelType.private_thread
    return "private" if is_private else "public"


def thread_parent(
    client: discord.Client, guild_id: int | None, channel_id: int, privacy: Privacy = "public"
) -> Parent:
    """The channel, or a thread's own, if the bot may make such threads in it."""
    parent = channel_in(client, guild_id, channel_id)
    parent = parent.parent if isinstance(parent, discord.Thread) else parent
    if not isinstance(parent, Parent) or (
        privacy != "public" and parent.type is not discord.ChannelType.text
    ):
        raise NoThread(tr("This kind of channel has no threads. Use a text channel or a forum."))
    granted = parent.permissions_for(parent.guild.me)
    needed = "view_channel", _permission_to_make(parent, privacy), "send_messages_in_threads"
    if missing := [_LABELS[name] for name in needed if not getattr(granted, name)]:
        raise NoThread(
            tr(
                "To make a {kind} I need {missing} in {channel}. {how_to_allow}",
                kind=kind_of_thread(parent),
                missing=listed(missing),
                channel=parent.mention,
                how_to_allow=_HOW_TO_ALLOW,
            )
        )
    return parent


def _permission_to_make(parent: Parent, privacy: Privacy) -> str:
    if isinstance(parent, discord.ForumChannel):
        return "send_messages"
    return "create_public_threads" if privacy == "public" else "create_private_threads"


def require_may_make(parent: Parent, member: discord.Member, privacy: Privacy) -> None:
    """Refuse a thread for a member who could not make it themselves."""
    making = _permission_to_make(parent, privacy)
    if not getattr(parent.permissions_for(member), making):
        permission = _LABELS[making]
        raise NoThread(
            tr(
                "You may not make a {kind} in {channel}, so I make none for you. It takes "
                "{permission}. {how_to_allow}",
                kind=kind_of_thread(parent),
                channel=parent.mention,
                permission=permission,
                how_to_allow=_HOW_TO_ALLOW,
            )
        )


def require_may_write(parent: discord.abc.GuildChannel, member: discord.Member) -> None:
    if not parent.permissions_for(member).send_messages_in_threads:
        permission = _LABELS["send_messages_in_threads"]
        raise NoThread(
            tr(
                "You could not type in a thread of {channel}. That takes {permission}. "
                "{how_to_allow}",
                channel=parent.mention,
                permission=permission,
                how_to_allow=_HOW_TO_ALLOW,
            )
        )


def kind_of_thread(parent: Parent) -> str:
    return tr("post") if isinstance(parent, discord.ForumChannel) else tr("thread")


async def empty_thread(parent: Parent, name: str, privacy: Privacy) -> discord.Thread | None:
    """A thread that an earlier try made under this name, and never got to write in."""
    for known in parent.threads:
        if known.name == name[:_LONGEST_NAME].strip() and known.owner_id == parent.guild.me.id:
            thread = await parent.guild.fetch_channel(known.id)
            assert isinstance(thread, discord.Thread)
            is_alike = thread.is_private() == (privacy != "public")
            if is_alike and not thread.message_count and not thread.locked:
                return thread
    return None


async def make_thread(parent: Parent, name: str, privacy: Privacy) -> discord.Thread:
    try:
        return await _make(parent, name[:_LONGEST_NAME].strip(), privacy)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        raise NoThread(
            tr(
                "Discord would not let me make a {kind} in {channel}: {text}",
                kind=kind_of_thread(parent),
                channel=parent.mention,
                text=as_text(error.text or cause_of(error)),
            )
        ) from error


async def _make(parent: Parent, name: str, privacy: Privacy) -> discord.Thread:
    if isinstance(parent, discord.ForumChannel):
        tags = [tag for tag in parent.available_tags if not tag.moderated]
        post = await parent.create_thread(
            name=name,
            content=tr("**{name}** is played here.", name=as_text(name)),
            auto_archive_duration=10080,
            applied_tags=tags[:1] if parent.flags.require_tag else [],
        )
        return post.thread
    kinds = discord.ChannelType
    public = kinds.news_thread if parent.is_news() else kinds.public_thread
    return await parent.create_thread(
        name=name,
        type=public if privacy == "public" else kinds.private_thread,
        auto_archive_duration=10080,
        invitable=privacy != "closed",
    )


async def open_thread(client: discord.Client, thread_id: int) -> discord.Thread:
    """The thread as it is now. An archived one is reopened, or its members could not change."""
    thread = await client.fetch_channel(thread_id)
    assert isinstance(thread, discord.Thread)
    return await thread.edit(archived=False) if thread.archived else thread


async def add_member(thread: discord.Thread, user: int) -> None:
    try:
        await thread.add_user(discord.Object(user))
    except discord.Forbidden:
        if not thread.is_private() or thread.invitable:
            raise
        # Discord does not say whether a closed thread's own maker may add to it.
        await thread.edit(invitable=True)
        try:
            await thread.add_user(discord.Object(user))
        finally:
            await thread.edit(invitable=False)
