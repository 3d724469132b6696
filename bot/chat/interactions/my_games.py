"""Going from one of a person's games to another."""

from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.panel.controls import ROW_LIMIT, in_rows
from bot.panel.game_lists import turn_button
from bot.presentation.formatting import pages
from bot.presentation.status import table_line
from bot.service.tables.change import Report


async def show_my_games(reply: Reply, heading: str = "") -> None:
    bot, user = reply.bot, reply.user
    tables = await bot.people.open_tables(user)
    lines = [table_line(table, bot.tables.uptime.outages, user) for table in tables]
    lines = lines or [
        "You are in no game. `/risk open` shows a server's, and `/risk new` opens one."
    ]
    waiting = (await bot.people.waiting_tables(user))[: ROW_LIMIT * ROW_LIMIT]
    rows = in_rows([turn_button(table, reply.interaction.guild_id) for table in waiting])
    first, *rest = pages([heading, *lines] if heading else lines)
    await reply.privately(Outgoing(first, rows))
    for page in rest:
        await reply.privately(page)


async def offer_next_game(reply: Reply, report: Report) -> None:
    """If that move finished the player's turn, and another game is waiting for them."""
    if any(seat.user == reply.user for seat in report.table.waiting_seats):
        return
    if waiting := await reply.bot.people.waiting_tables(reply.user, but=report.table.id):
        others = "another game" if len(waiting) == 1 else f"{len(waiting)} other games"
        buttons = [turn_button(table, reply.interaction.guild_id) for table in waiting[:ROW_LIMIT]]
        await reply.privately(Outgoing(f"It is your turn in {others}.", [buttons]))


async def choose_game_in_dm(reply: Reply) -> bool:
    """Point the reply at the one game that is waiting. False if it has shown a list instead."""
    waiting = await reply.bot.people.waiting_tables(reply.user)
    if len(waiting) != 1:
        await show_my_games(reply, "Which game?" if waiting else "No game is waiting for you.")
        return False
    reply.channel = waiting[0].channel
    await reply.bot.membership.require(waiting[0], reply.user, for_certain=False)
    return True
