"""What Discord's refusals mean for us."""

import aiohttp
import discord

from bot.service.table import Trouble

UNKNOWN_MEMBER = 10007
_UNKNOWN_CHANNEL = 10003
_THREAD_SHUT = (50083, 160005)

# A request that never got an answer, or was told to wait longer than is worth waiting.
TRANSIENT = (aiohttp.ClientError, OSError, TimeoutError, discord.RateLimited)


def is_transient(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, TRANSIENT)


def cause_of(error: BaseException) -> str:
    """For the log. aiohttp's own words can quote a request's URL and headers, tokens and all."""
    if isinstance(error, aiohttp.ClientError) and not isinstance(
        error, aiohttp.ClientConnectorError
    ):
        return type(error).__name__
    return " ".join(str(error).split())[:300] or type(error).__name__


def trouble_behind(error: Exception, *, in_server: bool) -> Trouble | None:
    """Why a channel refused a message, if that is something that its people can mend."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.code == _UNKNOWN_CHANNEL:
        return "deleted"
    if error.code in _THREAD_SHUT:
        return "locked"
    if error.status == 403:
        return "permissions" if in_server else "removed"
    return None
