"""Whose turn it is, and what to try. Nothing else in the playground looks inside the bot."""

from typing import cast

from bot.chat.client import RiskBot
from bot.engine import view
from bot.features.turn.prompts import examples
from bot.playground.offline_server import OfflineServer
from bot.tables.change import Seeds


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
