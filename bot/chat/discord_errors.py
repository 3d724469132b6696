"""What Discord's refusals mean for us."""

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot.tables.table import Trouble

UNKNOWN_MEMBER = 10007
DMS_CLOSED = (50007, 50278)
DMS_TOO_FAST = 40003
QUARANTINED = 20026
_UNKNOWN_CHANNEL = 10003
_MISSING_ACCESS = 50001
# Taken for explicit, too large in two ways, and blocked by AutoMod or by a limit on uploads.
_PICTURE_REFUSED = (20009, 40005, 50045, 200000, 400001)
_THREAD_SHUT = (50083, 160005)

# A request that never got an answer, or was told to wait longer than is worth waiting.
TRANSIENT = (aiohttp.ClientError, OSError, TimeoutError, discord.RateLimited)


GATEWAY_FAILURES = (
    *TRANSIENT,
    discord.HTTPException,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    ReconnectWebSocket,
)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def may_be_the_picture(error: discord.HTTPException) -> bool:
    return error.status == 413 or error.code in _PICTURE_REFUSED


def is_transient(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, TRANSIENT)


def cause_of(error: BaseException) -> str:
    """The error in words for the log. aiohttp's own can quote a URL and headers, tokens and all."""
    if isinstance(error, aiohttp.ClientError) and not isinstance(
        error, aiohttp.ClientConnectorError
    ):
        return type(error).__name__
    return " ".join(str(error).split())[:300] or type(error).__name__


def trouble_behind(error: Exception, guild: discord.Guild | None, channel: int) -> Trouble | None:
    """Why a channel refused a message, if that is something that its people can mend."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.code == _UNKNOWN_CHANNEL:
        return "deleted"
    if error.code in _THREAD_SHUT:
        return "locked"
    if error.status != 403:
        return None
    if guild is None:
        return "removed"
    # Discord tells the bot nothing of a private thread that it is not in.
    known = guild.get_channel_or_thread(channel)
    private = known is None or known.type is discord.ChannelType.private_thread
    return "private thread" if private and error.code == _MISSING_ACCESS else "permissions"
