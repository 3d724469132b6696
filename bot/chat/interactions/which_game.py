"""Which game somebody means, when they are not in its channel."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.chat.interactions.base_reply import BaseReply
from bot.chat.interactions.questions import Answer, Questions
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.tables import Table
from bot.ui.controls import MOST_ROWS, ROW_LIMIT, Button, in_rows
from bot.ui.formatting import label_of
from languages import lazy, tr

R = TypeVar("R", bound=BaseReply)

NO_GAME = lazy("You are in no running game. To start one, use `/risk new` or `/risk practise`.")


async def running_games(reply: BaseReply) -> list[Table]:
    """The user's own, with those that wait for them first."""
    found = [t for t in await reply.bot.tables.open_for(reply.user) if isinstance(t, Table)]
    return [table for table in found if table.game and table.colour_of(reply.user)]


async def with_own_game(reply: R, handle: Callable[[R | Reply], Awaitable[None]]) -> None:
    if not (tables := await running_games(reply)):
        raise Refusal(NO_GAME)
    await with_one_of(reply, tables, handle, tr("Which game?"))


async def with_one_of(
    reply: R, tables: list[Table], handle: Callable[[R | Reply], Awaitable[None]], question: str
) -> None:
    """Handle it in the only one of those games, or else in the one that the user chooses."""
    if len(tables) == 1:
        await point_at(reply, tables[0])
        await handle(reply)
        return
    number = reply.part(Questions).ask(reply.user, lambda tap, _: handle(tap))
    buttons = [
        Button(
            label_of(table),
            Answer(table.id, number, 0),
            "success" if table.waits_for(reply.user) else "secondary",
        )
        for table in tables[: MOST_ROWS * ROW_LIMIT]
    ]
    hint = tr("-# The green ones wait for you. A reply to one of a game's DMs means that game.")
    await reply.privately(Outgoing(f"{question}\n{hint}", in_rows(buttons)))


async def point_at(reply: BaseReply, table: Table) -> None:
    reply.channel, reply.game_id = table.channel, table.id
    if not reply.guild:
        await reply.bot.membership.require(table, reply.user, for_certain=False)


async def point_at_team_game(reply: Reply) -> None:
    """In the user's team's thread, their game is meant."""
    if getattr(reply.interaction.channel, "type", None) is discord.ChannelType.private_thread:
        for table in await running_games(reply):
            if reply.here in table.team_threads.values():
                await point_at(reply, table)
