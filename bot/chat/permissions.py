"""The permissions that the bot asks for, and the link that adds it to a server."""

import discord

from languages import Phrase, lazy

NEEDED_PERMISSIONS = {
    "view_channel": lazy("View Channel"),
    "send_messages": lazy("Send Messages"),
    "send_messages_in_threads": lazy("Send Messages in Threads"),
    "embed_links": lazy("Embed Links"),
    "attach_files": lazy("Attach Files"),
    "read_message_history": lazy("Read Message History"),
}

# Only for threads. A server that has not granted them plays in its channels.
THREAD_PERMISSIONS = {
    "create_public_threads": lazy("Create Public Threads"),
    "create_private_threads": lazy("Create Private Threads"),
}

_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS | THREAD_PERMISSIONS, True))
_SCOPES = ("bot", "applications.commands")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS, scopes=_SCOPES)


def lacking_to_post(channel: discord.TextChannel) -> list[Phrase]:
    granted = channel.permissions_for(channel.guild.me)
    return [
        NEEDED_PERMISSIONS[n] for n in ("view_channel", "send_messages") if not getattr(granted, n)
    ]
