"""What the outbox holds. A delivery says what to tell; its words are found when it is sent."""

from typing import ClassVar, Literal, cast

import msgspec
from msgspec import Struct

from bot.engine.core.codec import to_json
from bot.runtime.hooks import any_of
from bot.tables.table import Table
from bot.tables.upgrade import upgraded_delivery
from db import outbox
from db.database import Queries


class Delivery(Struct, frozen=True, omit_defaults=True):
    """Something to be done at least once. It is stored under its tag."""

    # Whether one run does for all that are alike and waiting.
    coalesces: ClassVar[bool] = False
    # Whether it may take as long as it needs, and is tried again whatever went wrong.
    never_gives_up: ClassVar[bool] = False

    def lane(self, game_id: int, channel: int) -> int:
        """The user or channel that it goes to. The deliveries of one lane go in order."""
        return channel

    @property
    def disturbs(self) -> int | None:
        """The user whom Discord notifies of it, and whose quiet hours it therefore waits for."""
        return None


class ChannelPost(Delivery, frozen=True, tag="Post"):
    """Tell the channel of these log entries, with the map."""

    first: int
    last: int
    # With them go those since this entry, which the message that it replaces told of.
    story_from: int | None = None
    # Whether the turn goes on, so that this message will be replaced too.
    is_live: bool = False


class Archive(Delivery, frozen=True, tag="Archive"):
    """Put a finished game away."""


class AccessCheck(Delivery, frozen=True, tag="AccessCheck"):
    """Find out whether the bot can post in the channel again."""


class MembershipCheck(Delivery, frozen=True, tag="RollCall"):
    """Find out whether the player is still in the server."""

    user: int

    def lane(self, game_id: int, channel: int) -> int:
        return self.user


class Personal(Delivery, frozen=True, kw_only=True):
    """A message for one person: by DM, by a ping, both or neither, as they prefer."""

    user: int
    by: Literal["dm", "ping"] = "dm"
    # A ping that stands in for a DM, because the person's DMs are closed.
    dm_failed: bool = False
    # It needs no ping in its place, because one is sent anyway.
    also_pinged: bool = False

    def lane(self, game_id: int, channel: int) -> int:
        return self.user if self.by == "dm" else channel

    @property
    def disturbs(self) -> int:
        return self.user


class TurnReminder(Personal, frozen=True, tag="TurnCall"):
    # The entry that started the player's countdown. Once that one is gone, this is stale.
    countdown: int
    # 0 at the start of the turn, 1 at half time, 2 shortly before the end.
    reminder: int = 0


async def enqueue(queries: Queries, table: Table, delivery: Delivery, due: float) -> int:
    """Add a delivery about that table to the outbox, and return its id."""
    lane = delivery.lane(table.id, table.channel)
    return await outbox.add(queries, table.id, lane, due, to_json(delivery))


def decode_delivery(data: bytes) -> Delivery:
    fields = upgraded_delivery(msgspec.json.decode(data))
    return cast(Delivery, msgspec.convert(fields, any_of(Delivery)))
