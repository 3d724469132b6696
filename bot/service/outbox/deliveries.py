"""What the outbox holds. A delivery says what to tell; its words are found when it is sent."""

from typing import Literal

import msgspec
from msgspec import Struct

News = Literal[
    "warned",
    "lapsed",
    "out",
    "replaced",
    "kicked",
    "taken back",
    "over",
    "idle",
    "trouble",
    "draw",
    "unopposed",
    "played",
    "full",
    "seated",
    "dropped out",
    "champion",
    "holiday",
]


class Delivery(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class ChannelPost(Delivery, frozen=True, tag="Post"):
    """Tell the channel of these log entries, with the map."""

    first: int
    last: int
    # With them go those since this entry, which the message that it replaces told of.
    story_from: int | None = None
    # Whether the turn goes on, so that this message will be replaced too.
    is_live: bool = False


class Finale(Delivery, frozen=True, tag="Finale"):
    """Show the channel the time-lapse and the chart."""


class LobbyUpdate(Delivery, frozen=True, tag="LobbyUpdate"):
    """Bring the lobby's message up to date."""


class TeamThreads(Delivery, frozen=True, tag="TeamThreads"):
    """Give each team a private thread, with its present players in it."""


class JoinThread(Delivery, frozen=True, tag="JoinThread"):
    """Add a player to a thread. Discord notifies them of that, so it waits for quiet hours."""

    user: int
    thread: int


class Archive(Delivery, frozen=True, tag="Archive"):
    """Put a finished game away."""


class Personal(Delivery, frozen=True, kw_only=True):
    user: int
    by: Literal["dm", "ping"] = "dm"
    # A ping that stands in for a DM, because the person's DMs are closed.
    dm_failed: bool = False
    # It needs no ping in its place, because one is sent anyway.
    also_pinged: bool = False


class TurnReminder(Personal, frozen=True, tag="TurnCall"):
    # The entry that started the player's countdown. Once that one is gone, this is stale.
    countdown: int
    # 0 at the start of the turn, 1 at half time, 2 shortly before the end.
    reminder: int = 0


class Notice(Personal, frozen=True, tag="Notice"):
    news: News
    # For news that comes with a briefing: the entry of the player's move before, and the news's.
    entries: tuple[int, int] | None = None


class MembershipCheck(Delivery, frozen=True, tag="RollCall"):
    """Find out whether the player is still in the server."""

    user: int


class AccessCheck(Delivery, frozen=True, tag="AccessCheck"):
    """Find out whether the bot can post in the channel again."""


AnyDelivery = (
    ChannelPost
    | Finale
    | TurnReminder
    | Notice
    | MembershipCheck
    | AccessCheck
    | LobbyUpdate
    | TeamThreads
    | JoinThread
    | Archive
)
_decoder: "msgspec.json.Decoder[AnyDelivery]" = msgspec.json.Decoder(AnyDelivery)


def encode_delivery(delivery: AnyDelivery) -> bytes:
    return msgspec.json.encode(delivery)


def decode_delivery(data: bytes) -> AnyDelivery:
    return _decoder.decode(data)


def recipient_of(delivery: AnyDelivery, game_id: int, channel: int) -> int:
    """A user, a channel, or for a game's threads, which must hold up neither, minus its id."""
    if isinstance(delivery, TeamThreads | JoinThread):
        return -game_id
    if isinstance(delivery, MembershipCheck) or (
        isinstance(delivery, Personal) and delivery.by == "dm"
    ):
        return delivery.user
    return channel
