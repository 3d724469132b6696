"""Resigning, agreeing a draw and claiming the win, and the finale that follows an ending."""

import discord

from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.threads import may_attach_in
from bot.engine import Resign, check
from bot.features.endings import notices, routes
from bot.features.endings.ending import Endings, seat_asked_to_draw
from bot.features.endings.words import ending_lines, leaving_warning
from bot.features.history.buttons import past_button
from bot.features.history.pictures import chart, chart_series, format_luck, timelapse, turn_starts
from bot.features.turn.posts import announce, announce_or_answer
from bot.tables import TableStore
from bot.ui.formatting import message
from bot.ui.images import Images
from db import results
from db.database import Database


@command("draw", "Offer a draw, or agree to one", withdraw="Take your offer back")
async def draw(reply: Reply, withdraw: bool = False) -> None:
    await announce(reply, await reply.part(Endings).draw(reply.caller, withdraw=withdraw))


@handles(routes.AgreeToDraw)
async def tap_draw(reply: Reply) -> None:
    table, _ = await reply.table()
    seat_asked_to_draw(table, reply.user)
    question = "Agree to a draw? The game ends as soon as everyone has."
    await reply.ask_to_confirm(question, routes.ConfirmDraw(table.id))


@handles(routes.ConfirmDraw)
async def confirm_draw(reply: Reply) -> None:
    report = await reply.part(Endings).agree_to_draw(reply.caller)
    await announce_or_answer(reply, report, "You have agreed to a draw.")


@handles(routes.ClaimTheWin)
@command("risk win", "Claim the win, once every rival's seat has been lapsed for a turn's time")
async def claim_win(reply: Reply) -> None:
    report = await reply.part(Endings).claim_win(reply.caller)
    await announce_or_answer(reply, report, "You have won.")


@command("resign", "Leave the game for good, after confirming")
async def resign(reply: Reply) -> None:
    table, _ = await reply.table()
    game = table.running()
    colour = table.own_seat(reply.user).colour
    check(game, Resign(colour))
    question = f"Resign for good? Your {game.words.army.many} stay on the board as neutrals."
    question += leaving_warning(table, colour)
    await reply.ask_to_confirm(question, routes.ConfirmResigning(table.id))


@handles(routes.ConfirmResigning)
async def confirm_resigning(reply: Reply) -> None:
    await announce(reply, await reply.part(Endings).resign(reply.caller))


@sends(notices.Finale)
async def show_finale(attempt: Attempt, finale: notices.Finale) -> None:
    table, images, client = attempt.table, attempt.parts[Images], attempt.parts[discord.Client]
    history = attempt.parts[TableStore].history(table)
    entries = await history.standing()
    series = chart_series(table, entries, await history.positions(turn_starts(entries)))
    pictures = []
    if may_attach_in(client, table.guild, table.channel):
        pictures = [
            await timelapse(images, history, table, None, once=True),
            await chart(images, series),
        ]
    rated = await results.of_game(attempt.parts[Database].reads, table.id)
    lines = ["**The whole war.**", *ending_lines(table, entries, rated), format_luck(series)]
    content = Outgoing(message(table, lines), [[past_button(table, 0)]], pictures)
    await content.send(client.get_partial_messageable(table.channel).send, nonce=attempt.nonce)
