"""Routing a tap on a button or menu by the string that it carries."""

from collections.abc import Awaitable, Callable
from inspect import signature

from bot.chat.client import Interaction
from bot.chat.interactions.error_handler import answered
from bot.chat.interactions.orders import open_panel
from bot.engine import Refusal
from bot.service.playing import Stale
from db import games

Handler = Callable[..., Awaitable[None]]

_OUT_OF_DATE = "That button is out of date, and does nothing. `/turn` opens a fresh panel."
_routes: dict[str, Handler] = {}


def route(name: str) -> Callable[[Handler], Handler]:
    """The handler gets the tap's arguments as text. One called `game_id` comes as a number."""

    def register(handler: Handler) -> Handler:
        _routes[name] = handler
        return handler

    return register


@answered
async def on_tap(interaction: Interaction) -> None:
    data: dict[str, object] = dict(interaction.data or {})
    chosen = data.get("values")
    name, *texts = str(
        chosen[0] if isinstance(chosen, list) and chosen else data["custom_id"]
    ).split("|")
    try:
        handler = _routes[name]
        call = signature(handler).bind(interaction, *texts)
        if "game_id" in call.arguments:
            call.arguments["game_id"] = int(call.arguments["game_id"])
    except (KeyError, TypeError, ValueError):
        raise Refusal(_OUT_OF_DATE) from None
    if game_id := call.arguments.get("game_id"):
        await _find_channel(interaction, game_id)
    try:
        await handler(*call.args)
    except Stale as stale:
        await open_panel(interaction, f"⚠️ {stale}")


async def _find_channel(interaction: Interaction, game_id: int) -> None:
    """A tap may come from a DM, or from where the game used to be."""
    place = await games.place_of(interaction.client.database.reads, game_id)
    if place is None:
        raise Refusal(_OUT_OF_DATE)
    guild, channel = place
    if channel != interaction.channel_id and interaction.guild_id not in (None, guild):
        raise Refusal(_OUT_OF_DATE)
    interaction.extras["channel"] = channel
