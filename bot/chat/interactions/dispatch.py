"""Taking each command and tap to its handler, and telling a mistake from a fault of ours."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.command_links import scope_of
from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.flood_control import SLOW_DOWN
from bot.chat.interactions.base_reply import BaseReply
from bot.chat.interactions.questions import Answer, Questions
from bot.chat.interactions.reply import Reply
from bot.chat.interactions.which_game import point_at_team_game, with_own_game
from bot.chat.visibility import require_may_see
from bot.engine import Refusal
from bot.runtime.hooks import Hook
from bot.runtime.pool import WorkFailed
from bot.tables.table import NotHost
from bot.ui.formatting import format_name, names_players, with_names
from bot.ui.routes import GameRoute, MoveRoute, OutOfDate, Route, Stale, known
from db import games
from db.errors import StoreError
from languages import lazy, speaking, tr
from maps.errors import MapError

P = ParamSpec("P")
H = TypeVar("H", bound=Callable[..., Awaitable[None]])

# By the route's tag.
HANDLERS: dict[str, tuple[type[Route], Callable[..., Awaitable[None]]]] = {}
# A tap has been refused, as no longer understood or as made for an earlier move.
on_stale_tap = Hook[[Reply, OutOfDate | Stale], Awaitable[None]]()
log = logging.getLogger(__name__)

_BROKE = lazy("Something went wrong on my side, and it has been logged. The game is as it was.")
_TOO_HEAVY = lazy(
    "I could not finish working that out, so nothing has changed. Try again in a moment, or with "
    "smaller battles."
)
_SAVED_BUT = lazy(
    "That was done and saved, but I could not show it. `/map` shows how things stand."
)


@asynccontextmanager
async def answering(reply: BaseReply) -> AsyncIterator[bool]:
    """Explain whatever goes wrong within. Yields False, having said so, if it is one too many."""
    async with reply.bot.flood_control.counting(reply.user) as too_many:
        with speaking(await reply.language()):
            try:
                if too_many:
                    await handle_error(reply, Refusal(SLOW_DOWN))
                yield not too_many
            except Exception as error:
                await handle_error(reply, error)


def with_reply(
    handler: Callable[Concatenate[Reply, P], Awaitable[None]],
) -> Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]:
    @wraps(handler)
    async def dispatch(interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        async def handle(reply: Reply) -> None:
            await _with_present_host(reply, lambda: handler(reply, *args, **kwargs))

        async with answering(reply := Reply(interaction)) as may_go_on:
            if may_go_on:
                reply.bot.membership.seen_in(reply.guild, reply.user)
                await _where_it_works(reply, handle)

    return dispatch


async def _where_it_works(reply: Reply, handle: Callable[[Reply], Awaitable[None]]) -> None:
    command = reply.interaction.command
    scope = scope_of(command) if command else "anywhere"
    if scope == "server" and not reply.guild:
        raise Refusal(
            tr("That command is for a server's channel. `/risk help` says what works here.")
        )
    if scope == "game" and not reply.guild:
        await with_own_game(reply, handle)
        return
    if scope == "game":
        await point_at_team_game(reply)
    await handle(reply)


async def _with_present_host(reply: Reply, handle: Callable[[], Awaitable[None]]) -> None:
    """Handle it, and again if it needed a host who turns out to have left the server."""
    try:
        await handle()
    except NotHost as refusal:
        host = refusal.table.host
        if not host or await reply.bot.membership.check(refusal.table, host) is not False:
            raise
        await handle()


def handles(*kinds: type[Route]) -> Callable[[H], H]:
    """Register the handler of those routes. It gets the reply, and the `route` if it takes one."""

    def register(handler: H) -> H:
        for kind in kinds:
            tag = str(kind.__struct_config__.tag)
            assert tag not in HANDLERS, f"Two routes have the tag {tag!r}."
            HANDLERS[tag] = kind, handler
        return handler

    return register


@handles(Answer)
async def take_answer(reply: Reply, route: Answer) -> None:
    await reply.part(Questions).take(reply, route)


def route_in(custom_id: str) -> Route:
    kind, _ = HANDLERS[known(custom_id.partition("|")[0], HANDLERS)]
    return kind.read(custom_id)


@with_reply
async def on_tap(reply: Reply) -> None:
    data: Any = reply.interaction.data
    has_entries = data.get("component_type") == discord.ComponentType.string_select.value
    custom_id = data["values"][0] if has_entries else data["custom_id"]
    try:
        route = route_in(custom_id)
        _, handler = HANDLERS[str(route.__struct_config__.tag)]
        if isinstance(route, GameRoute | MoveRoute):
            await _turn_to_game(reply, route)
        await handler(reply, *[route] if "route" in signature(handler).parameters else [])
    except (OutOfDate, Stale) as refusal:
        for recover in on_stale_tap:
            await recover(reply, refusal)


async def _turn_to_game(reply: Reply, route: GameRoute | MoveRoute) -> None:
    """Point the reply at the tap's game. It may come from a DM, a list, or where the game was."""
    bot, interaction = reply.bot, reply.interaction
    place = await games.place_of(bot.database.reads, route.game_id)
    if place is None:
        raise OutOfDate
    (guild, reply.channel), reply.game_id = place, route.game_id
    if reply.channel == interaction.channel_id:
        return
    table = await bot.tables.numbered(route.game_id)
    if not table or interaction.guild_id not in (None, guild):
        raise OutOfDate
    if not interaction.guild_id:
        await bot.membership.require(table, reply.user, for_certain=route.needs_member)
    await require_may_see(interaction, table)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that discord.py could not hand to its handler."""

    @with_reply
    async def refuse(reply: Reply) -> None:
        if isinstance(error, app_commands.TransformerError):
            name = format_name(getattr(error.value, "display_name", str(error.value)[:50]))
            raise Refusal(
                tr("{name} is not a member of this server. Choose somebody who is.", name=name)
            )
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Refusal(tr("That command has changed. Restart your Discord app, and try again."))
        raise error

    await refuse(interaction)


async def handle_error(reply: BaseReply, error: Exception) -> None:
    with suppress(discord.HTTPException, *TRANSIENT):
        await reply.explain(await _explanation(reply, error))


async def _explanation(reply: BaseReply, error: Exception) -> str:
    if isinstance(error, Refusal):
        table = await reply.bot.tables.find(reply.channel) if names_players(str(error)) else None
        return with_names(table, str(error)) if table else str(error)
    if isinstance(error, MapError):
        refusal = tr("That map cannot be used.")
        return f"{refusal}\n```\n{str(error).replace('`', ' ')[:1500]}\n```"
    channel = reply.here
    if isinstance(error, StoreError):
        log.error("The database failed: %s", error)
        unsaved = tr(
            "I could not save that, so nothing has changed. For whoever hosts me: {error}",
            error=error,
        )
    elif isinstance(error, WorkFailed):
        unsaved = str(_TOO_HEAVY)
    elif isinstance(error, (discord.HTTPException, *TRANSIENT)):
        log.warning("Could not answer in channel %s: %s", channel, cause_of(error))
        unsaved = tr("Discord did not take my answer. Check, and try again.")
    else:
        log.error("A command failed in channel %s", channel, exc_info=error)
        unsaved = str(_BROKE)
    return str(_SAVED_BUT) if reply.caller.receipt.saved else unsaved
