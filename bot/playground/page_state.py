"""What the page is told about one seat: its messages, its hint and the time."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import discord
from PIL import Image
from simcord.backend.cdn import CDN_BASE

from bot.playground.first_game import hint, orders_to_try
from bot.playground.markup import html_of
from bot.playground.offline_server import OfflineServer

_MOST_MESSAGES = 150


async def state_of(server: OfflineServer, seat: str | None, tab: str = "channel") -> dict[str, Any]:
    """With no seat, it is that of somebody whose turn it is."""
    orders = await orders_to_try(server, int(tab) if tab.isdecimal() else None)
    seat = seat or next(iter(orders or server.members))
    tabs = server.tabs_of(seat)
    return {
        "seat": seat,
        "threads": {name: chat.channel.name for name, chat in tabs.items() if name.isdecimal()},
        "seats": list(server.members),
        "waiting": list(orders or ()),
        "language": server.language,
        "hint": html_of(hint(orders, seat), {}),
        "now": server.env.now().timestamp(),
        "tabs": {
            name: [_message(server, message) for message in chat.messages()[-_MOST_MESSAGES:]]
            for name, chat in tabs.items()
        },
    }


def file_at(server: OfflineServer, path: str) -> bytes | None:
    return server.env.backend.cdn.get(CDN_BASE + path)


def form_of(modal: dict[str, Any]) -> dict[str, Any]:
    return {"title": modal["title"], "fields": list(_fields(modal["components"]))}


def _fields(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        if "component" in component:
            yield component["component"] | {"label": component["label"]}
        else:
            yield from component.get("components", ())


def _message(server: OfflineServer, message: discord.Message) -> dict[str, Any]:
    # Ids are text, because they are too big for JavaScript's numbers.
    stored = server.env.backend.get_message(message.channel.id, message.id)
    cause = stored.interaction_metadata or {}
    is_about_thread = message.type is discord.MessageType.thread_created
    text = ("-# Started a thread: " if is_about_thread else "") + message.content
    return {
        "id": str(message.id),
        "author": message.author.name,
        "bot": message.author.bot,
        "at": message.created_at.timestamp(),
        "cause": f"{cause['user']['username']} used /{cause['name']}" if "name" in cause else "",
        "private": message.flags.ephemeral,
        "html": html_of(text, server.mentions),
        "files": [_file(server, attachment) for attachment in message.attachments],
        "rows": [[_control(server, c) for c in row["components"]] for row in stored.components],
    }


def _control(server: OfflineServer, control: dict[str, Any]) -> dict[str, Any]:
    """A menu of members gets its entries, which Discord's own app would fill in."""
    if control["type"] != discord.ComponentType.user_select.value:
        return control
    return control | {"options": [{"label": name, "value": f"@{name}"} for name in server.members]}


def _file(server: OfflineServer, attachment: discord.Attachment) -> dict[str, Any]:
    path = attachment.url.removeprefix(CDN_BASE)
    file: dict[str, Any] = {"path": path, "alt": attachment.description or attachment.filename}
    if (attachment.content_type or "").startswith("image/"):
        # The page needs the size before the picture has loaded, to scroll to the right place.
        with Image.open(BytesIO(file_at(server, path) or b"")) as picture:
            file["size"] = picture.size
    return file
