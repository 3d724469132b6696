"""Going from one of a person's games to another."""

from collections.abc import Awaitable, Sequence

from bot.chat.interactions import BaseReply, Reply
from bot.chat.interactions.which_game import point_at
from bot.chat.outgoing import Outgoing
from bot.engine import mention
from bot.features.turn import routes
from bot.features.turn.prompts import deadline_of
from bot.runtime.hooks import Hook
from bot.tables import Report, Table
from bot.tables.clocks.quiet_hours import Span
from bot.tables.unreadable import Unreadable
from bot.ui.controls import ROW_LIMIT, Button, Link, in_rows
from bot.ui.formatting import as_text, label_of, pages, timestamp, with_names
from languages import joined, listed, tr

# What else `/risk games` lists for its caller.
more_of_mine = Hook[[Reply], Awaitable[Sequence[str]]]()


async def show_my_games(reply: Reply, heading: str = "") -> None:
    bot, user = reply.bot, reply.user
    tables = await bot.tables.open_for(user)
    lines = [table_line(table, bot.uptime.outages, user) for table in tables]
    lines = lines or [
        tr("You are in no game. `/risk find` finds you one, and `/risk open` shows a server's.")
    ]
    lines += [line for more in more_of_mine for line in await more(reply)]
    waiting = (await bot.tables.waiting_for(user))[: ROW_LIMIT * ROW_LIMIT]
    rows = in_rows([turn_button(table, reply.guild) for table in waiting])
    first, *rest = pages([heading, *lines] if heading else lines)
    await reply.privately(Outgoing(first, rows))
    for page in rest:
        await reply.privately(page)


async def offer_next_game(reply: BaseReply, report: Report) -> None:
    """Offer another game that is waiting, if that move finished the player's turn."""
    if any(seat.user == reply.user for seat in report.table.waiting_seats):
        return
    if waiting := await reply.bot.tables.waiting_for(reply.user, but=report.table.id):
        text = tr(
            "It is your turn in another game.",
            "It is your turn in {count} other games.",
            count=len(waiting),
        )
        buttons = [turn_button(table, reply.guild) for table in waiting[:ROW_LIMIT]]
        await reply.privately(Outgoing(text, [buttons]))


async def choose_game_in_dm(reply: Reply) -> bool:
    """Point the reply at the one game that is waiting. False if it has shown a list instead."""
    waiting = await reply.bot.tables.waiting_for(reply.user)
    if len(waiting) != 1:
        await show_my_games(
            reply, tr("Which game?") if waiting else tr("No game is waiting for you.")
        )
        return False
    await point_at(reply, waiting[0])
    return True


def table_line(table: Table | Unreadable, outages: Sequence[Span], user: int | None = None) -> str:
    """One game, for a list of them."""
    if isinstance(table, Unreadable):
        return str(table)
    opening = f"`#{table.id}` {table.link} {as_text(table.title)}"
    if table.game is None:
        return tr("{opening}: a lobby of {seated}", opening=opening, seated=len(table.seats))
    seats = table.waiting_seats
    own = [seat for seat in seats if seat.user == user and user]
    whose = tr("▶️ **your turn**") if own else listed(mention(seat.colour) for seat in seats)
    countdown = (own or seats)[0].countdown
    line = tr(
        "{opening}, round {round}: {whose}", opening=opening, round=table.game.round, whose=whose
    )
    line += " " + tr("since {time}", time=timestamp(countdown.started)) if countdown else ""
    if table.paused:
        line += f" ({tr('paused')})"
    elif deadline := deadline_of(table, (own or seats)[0], outages):
        line += ", " + tr("due {time}", time=timestamp(deadline))
    return with_names(table, joined([line, tr("⚠️ I cannot post there") if table.trouble else ""]))


def turn_button(table: Table, guild: int | None) -> Button | Link:
    """A way to the game. From another `guild` it is a link, since it is not played there."""
    label = tr("Play {game}", game=label_of(table))
    if guild in (None, table.guild):
        return Button(label, routes.TakeTurn(table.id), "success")
    return Link(label, table.link)
