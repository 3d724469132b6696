"""A message that is kept current: it is edited, or else posted again, and its id is remembered."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import discord
import msgspec
from cachetools import FIFOCache
from msgspec import Struct, field
from msgspec.structs import replace

from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.outgoing import Outgoing
from bot.engine.core.codec import to_json
from bot.ui.images import Picture
from db import outbox, posts
from db.database import Database

log = logging.getLogger(__name__)

_REPLIES_REMEMBERED = 500


class Post(Struct, frozen=True, omit_defaults=True):
    """Where a kept message is, and what it shows."""

    channel: int
    message: int
    posted_at: float = 0
    # How far it is up to date, in its owner's own count. A later one takes an earlier one's place.
    shows: int = field(default=0, name="entry")
    # While it is live: the log entry after which its story starts.
    live_from: int | None = None
    # The messages that are deleted with it.
    companions: tuple[int, ...] = field(default=(), name="invitations")


@dataclass
class KeptMessage:
    _keeper: "KeptMessages"
    # Its name, and the game or else the server that it belongs to.
    _key: tuple[str, int | None, int | None]
    post: Post | None

    async def edit(self, content: Outgoing, *, keep_picture: bool = False) -> bool:
        """Edit it. False if it is gone, its thread is archived, or old edits have run out."""
        if not self.post:
            return False
        message = self._keeper.channel(self.post.channel).get_partial_message(self.post.message)
        try:
            await content.edit(message.edit, keep_picture=keep_picture)
        except (discord.HTTPException, discord.RateLimited) as error:
            if isinstance(error, discord.DiscordServerError):
                raise
            return False
        return True

    async def show(
        self,
        content: Outgoing,
        new: Post,
        *,
        may_edit: bool = True,
        pictures: Callable[[], Awaitable[Sequence[Picture]]] | None = None,
        **options: Any,
    ) -> Post:
        """Edit it, or else send it with these options. Returns `new` with its message, to `adopt`.

        `pictures` draws those that only a new message needs, while an edit keeps the old ones.
        """
        if self.post and may_edit and await self.edit(content, keep_picture=bool(pictures)):
            return replace(new, message=self.post.message, posted_at=self.post.posted_at)
        content = replace(content, pictures=await pictures()) if pictures else content
        sent = await content.send(self._keeper.channel(new.channel).send, **options)
        return replace(new, message=sent.id)

    async def adopt(
        self, new: Post, *, keep_old: bool = False, delivery_id: int | None = None
    ) -> None:
        """Remember that message instead, and delete the old one. The delivery is then done."""
        old = self.post
        await self.save(replace(new, companions=old.companions if old else ()), delivery_id)
        if old and not keep_old and old.message != new.message:
            await self._keeper.delete(old.channel, old.message)

    async def save(self, post: Post | None, delivery_id: int | None = None) -> None:
        self.post = post
        async with self._keeper.database.transaction() as queries:
            if self.post:
                await posts.put(queries, *self._key, to_json(self.post))
            else:
                await posts.remove(queries, self._key[0])
            if delivery_id:
                await outbox.remove(queries, delivery_id)


class KeptMessages:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self.channel = client.get_partial_messageable
        self.database = database
        # By message. A reply is best deleted through its own interaction, while that lasts.
        self.replies: FIFOCache[int, discord.Interaction] = FIFOCache(_REPLIES_REMEMBERED)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(
        self, name: str, *, game_id: int | None = None, guild: int | None = None
    ) -> AsyncIterator[KeptMessage]:
        """The message of that name, for one user at a time."""
        async with self._locks.setdefault(name, asyncio.Lock()):
            stored = await posts.get(self.database.reads, name)
            post = msgspec.json.decode(stored, type=Post) if stored else None
            yield KeptMessage(self, (name, game_id, guild), post)

    async def delete(self, channel: int, message: int) -> None:
        """Delete a message. A failure is ignored: it only leaves clutter."""
        reply = self.replies.pop(message, None)
        try:
            if reply and not reply.is_expired():
                await reply.followup.delete_message(message)
            else:
                await self.channel(channel).get_partial_message(message).delete()
        except (discord.HTTPException, *TRANSIENT) as error:
            log.debug("An old message stays up in channel %s: %s", channel, cause_of(error))
