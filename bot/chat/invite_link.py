"""The link that adds the bot to a server."""

import discord

from bot.presentation.notices import NEEDED_PERMISSIONS, THREAD_PERMISSIONS

_PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED_PERMISSIONS | THREAD_PERMISSIONS, True))
_SCOPES = ("bot", "applications.commands")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS, scopes=_SCOPES)
