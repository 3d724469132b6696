"""Starting the first game, and saying what to try. Nothing else here looks inside the bot."""

from typing import cast

from simcord import InteractionResult, SetupError

from bot.chat.client import RiskBot
from bot.engine import view
from bot.features.turn.prompts import examples
from bot.playground.offline_server import OfflineServer
from bot.settings import SettingError
from bot.tables.change import Seeds

_SECONDS_FOR_COMPUTERS = 120
# With this deal and these dice, the README's first turn can be typed exactly as it stands.
_README_SEED = "playground-31080"


def seed_next_game(server: OfflineServer, seed: str) -> None:
    cast(RiskBot, server.env.bot).parts[Seeds].chosen.append(seed)


async def orders_to_try(server: OfflineServer, thread: int | None = None) -> dict[str, str] | None:
    """A legal order for each person whom the game waits for. None if no game is running."""
    table = await cast(RiskBot, server.env.bot).tables.find(thread or server.channel.id)
    if not table or table.status != "playing" or table.paused:
        return None
    names = {member.id: name for name, member in server.members.items()}
    orders = {}
    for seat in table.waiting_seats:
        if seat.user in names:
            legal = examples(view(table.started(), seat.colour), seat.colour)
            orders[names[seat.user]] = legal[0] if legal else "`/turn`"
    return orders


def hint(orders: dict[str, str] | None, seat: str) -> str:
    if orders is None:
        return "No turn is running here. `/risk help` says what you can do."
    if seat in orders:
        return f"Your turn. Try {orders[seat]} or tap the green button."
    if orders:
        return f"Waiting for **{'**, **'.join(orders)}**."
    return "The computers are playing. `/status` shows the standings."


async def open_game(server: OfflineServer, game: str, rules: str, computers: int | None) -> None:
    """With no number of computers, one person gets two, and more join if the rules need them."""
    host, *guests = (chats["channel"] for chats in server.chats.values())
    try:
        _require(await host.slash("risk new", game=game, rules=rules))
    except SetupError as error:
        raise SettingError(str(error)) from error
    for guest in guests:
        _require(await guest.slash("risk join"))
    usual = 0 if guests else 2
    for _ in range(usual if computers is None else computers):
        _require(await host.slash("risk computer"))
    if (game, rules, computers, guests) == ("classic", "", None, []):
        seed_next_game(server, _README_SEED)
    while refusal := _refusal(await host.slash("risk start")):
        if computers is not None or _refusal(await host.slash("risk computer")):
            raise SettingError(refusal)
    for _ in range(_SECONDS_FOR_COMPUTERS):
        if await orders_to_try(server) != {}:
            break
        await server.pass_time(1)


def _refusal(result: InteractionResult) -> str | None:
    reply = result.response
    return reply.content if reply and reply.ephemeral else None


def _require(result: InteractionResult) -> None:
    if refusal := _refusal(result):
        raise SettingError(refusal)
