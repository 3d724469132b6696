"""Discord's objects, with the fields that its documentation says are always there."""

import time
from itertools import count
from typing import NamedTuple

APPLICATION = 900 << 22
EPHEMERAL, LOADING = 1 << 6, 1 << 7
BOT_PERMISSIONS = 274878024704
_MANAGE_SERVER = 1 << 5
_MAKE_THREADS = 1 << 35 | 1 << 36
_PRIVATE_THREAD = 12
_EPOCH_MS = 1420070400000
_SOME_DAY = "2024-01-01T00:00:00+00:00"
_serials = count()


class Place(NamedTuple):
    """A channel. A DM has no server."""

    guild: int | None
    channel: int


def snowflake():
    """discord.py reads an interaction's age from its id."""
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serials) % (1 << 22)


def user(user_id):
    username = "General" if user_id == APPLICATION else f"user{user_id % 10**6}"
    names = {"username": username, "global_name": None, "discriminator": "0"}
    return {"id": str(user_id), "avatar": None, "bot": user_id == APPLICATION, **names}


def member(user_id):
    """Everybody may moderate."""
    details = {"roles": [], "joined_at": _SOME_DAY, "deaf": False, "mute": False, "flags": 0}
    return {"user": user(user_id), "permissions": str(_MANAGE_SERVER), **details}


def application():
    names = {"id": str(APPLICATION), "name": "riskbot", "description": "", "icon": None}
    access = {"bot_public": False, "bot_require_code_grant": False, "verify_key": "0"}
    return {**names, **access, "owner": user(1), "flags": 0}


def channel(place):
    if place.guild is None:
        # A user's DM channel has that user's id here, so that it is easy to find.
        return {"id": str(place.channel), "type": 1, "recipients": [user(place.channel)]}
    details = {"name": f"risk-{place.channel}", "position": 0, "permission_overwrites": []}
    return {"id": str(place.channel), "guild_id": str(place.guild), "type": 0, **details}


def thread(place, parent, wish):
    metadata = {"archived": False, "locked": False, "archive_timestamp": _SOME_DAY}
    metadata["auto_archive_duration"] = wish["auto_archive_duration"]
    if wish["type"] == _PRIVATE_THREAD:
        metadata["invitable"] = wish.get("invitable", True)
    return {
        "id": str(place.channel),
        "guild_id": str(place.guild),
        "parent_id": str(parent),
        "owner_id": str(APPLICATION),
        "name": wish["name"],
        "type": wish["type"],
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": metadata,
    }


def guild(guild_id, channel_ids):
    permissions = str(BOT_PERMISSIONS | _MAKE_THREADS | _MANAGE_SERVER)
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": permissions}
    return {
        "id": str(guild_id),
        "name": "club",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 50,
        "roles": [everyone],
        "members": [member(APPLICATION)],
        "channels": [channel(Place(guild_id, channel_id)) for channel_id in channel_ids],
        "threads": [],
    }


def blank_message(channel_id, message_id, flags=0):
    lists = ("attachments", "components", "embeds", "mentions", "mention_roles")
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(APPLICATION),
        "content": "",
        "timestamp": _SOME_DAY,
        "edited_timestamp": None,
        "flags": flags,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{name: [] for name in lists},
    }


def attachment(filename, size, url):
    return {
        "id": str(snowflake()),
        "filename": filename,
        "size": size,
        "url": url,
        "proxy_url": url,
    }


def interaction(kind, user_id, place, data, message=None):
    interaction_id = snowflake()
    if place.guild:
        who = {"guild_id": str(place.guild), "member": member(user_id), "context": 0}
    else:
        who = {"user": user(user_id), "context": 1}
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-secret-{interaction_id}",
        "version": 1,
        "channel_id": str(place.channel),
        "channel": channel(place),
        "app_permissions": str(BOT_PERMISSIONS),
        "attachment_size_limit": 10 << 20,
        "data": data,
        **who,
        **({"message": message} if message else {}),
    }
