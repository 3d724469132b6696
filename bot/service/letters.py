"""What the outbox holds. A letter says what to tell; its words are found when it is sent."""

from typing import Literal

import msgspec
from msgspec import Struct

News = Literal[
    "warned", "lapsed", "out", "replaced", "kicked", "taken back", "over", "idle", "trouble"
]


class Letter(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Post(Letter, frozen=True):
    """Tell the channel of these log entries, with the map."""

    first: int
    last: int


class Finale(Letter, frozen=True):
    """Show the channel the time-lapse and the chart."""


class Personal(Letter, frozen=True, kw_only=True):
    user: int
    by: Literal["dm", "ping"] = "dm"
    # A ping that stands in for a DM, because the person's DMs are closed.
    dm_failed: bool = False
    # It needs no ping in its place, because one is sent anyway.
    also_pinged: bool = False


class TurnCall(Personal, frozen=True):
    # The entry that started the player's countdown. Once that one is gone, the call is stale.
    countdown: int
    # 0 at the start of the turn, 1 at half time, 2 shortly before the end.
    reminder: int = 0


class Notice(Personal, frozen=True):
    news: News


class RollCall(Letter, frozen=True):
    """Find out whether the player is still in the server."""

    user: int


class AccessCheck(Letter, frozen=True):
    """Find out whether the bot can post in the channel again."""


AnyLetter = Post | Finale | TurnCall | Notice | RollCall | AccessCheck
_decoder: "msgspec.json.Decoder[AnyLetter]" = msgspec.json.Decoder(AnyLetter)


def encode_letter(letter: AnyLetter) -> bytes:
    return msgspec.json.encode(letter)


def decode_letter(data: bytes) -> AnyLetter:
    return _decoder.decode(data)


def lane_of(letter: AnyLetter, channel: int) -> int:
    if isinstance(letter, RollCall) or (isinstance(letter, Personal) and letter.by == "dm"):
        return letter.user
    return channel
