"""The one place where a player's mistake is told apart from a fault of ours."""

import logging
from contextlib import suppress

import discord

from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.interactions.reply import Reply
from bot.engine import Refusal
from bot.runtime.pool import WorkFailed
from bot.ui.formatting import names_players, with_names
from db.errors import StoreError
from maps.errors import MapError

log = logging.getLogger(__name__)

_BROKE = "Something went wrong on my side, and it has been logged. The game is as it was."
_TOO_HEAVY = (
    "I could not finish working that out, so nothing has changed. "
    "Try again in a moment, or with smaller battles."
)
_SAVED_BUT = "That was done and saved, but I could not show it. `/map` shows how things stand."


async def handle_error(reply: Reply, error: Exception) -> None:
    with suppress(discord.HTTPException, *TRANSIENT):
        await reply.explain(await _explanation(reply, error))


async def _explanation(reply: Reply, error: Exception) -> str:
    if isinstance(error, Refusal):
        table = await reply.bot.tables.find(reply.channel) if names_players(str(error)) else None
        return with_names(table, str(error)) if table else str(error)
    if isinstance(error, MapError):
        return f"That map cannot be used.\n```\n{str(error).replace('`', ' ')[:1500]}\n```"
    channel = reply.interaction.channel_id
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        unsaved = f"I could not save that, so nothing has changed. For whoever hosts me: {error}"
    elif isinstance(error, WorkFailed):
        unsaved = _TOO_HEAVY
    elif isinstance(error, (discord.HTTPException, *TRANSIENT)):
        log.warning("Could not answer in channel %s: %s", channel, cause_of(error))
        unsaved = "Discord did not take my answer. Check, and try again."
    else:
        log.error("A command failed in channel %s", channel, exc_info=error)
        unsaved = _BROKE
    return _SAVED_BUT if reply.caller.receipt.saved else unsaved
