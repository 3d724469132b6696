"""Resigning, agreeing a draw and claiming the win, and the finale that follows an ending."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.threads import may_attach_in
from bot.engine import Refusal, Resign, check
from bot.features.endings import notices, routes
from bot.features.endings.draws import Draw
from bot.features.endings.ending import Endings
from bot.features.endings.words import ending_lines, finale_lines, leaving_warning
from bot.features.history.buttons import past_button
from bot.features.history.pictures import chart_series, format_luck, timelapse, turn_starts
from bot.features.offers import settling
from bot.features.offers.commands import act_on_offer, make_offer
from bot.features.offers.standing import open_offers
from bot.features.review.chart import chart
from bot.features.review.reviews import Reviews
from bot.features.review.routes import my_game_button
from bot.features.review.story import Story
from bot.features.review.words import story_lines, turning_point_buttons
from bot.features.turn.dms import send_personally
from bot.features.turn.posts import announce, announce_or_answer
from bot.runtime.pool import WorkFailed
from bot.tables import TableChange, TableStore
from bot.tables.outbox import Delivery
from bot.tables.proposals import Proposal
from bot.ui.formatting import message
from bot.ui.images import Images
from db import results
from db.database import Database
from languages import joined, lazy, tr


@handles(routes.ConfirmDraw)
@command(
    "draw", lazy("Offer a draw, or agree to one"), "game", withdraw=lazy("Take your offer back")
)
async def draw(reply: Reply, withdraw: bool = False) -> None:
    def take_back(change: TableChange) -> Proposal:
        for offer in open_offers(change.table):
            if isinstance(offer, Draw) and reply.user in offer.accepted_by:
                return settling.withdraw(change, offer.number, reply.user)
        raise Refusal(tr("You have not offered a draw."))

    await (act_on_offer(reply, take_back) if withdraw else make_offer(reply, lambda *_: Draw()))


@handles(routes.AskToDraw)
async def ask_to_draw(reply: Reply, route: routes.AskToDraw) -> None:
    question = tr("Offer a draw? The game ends as soon as all of its people agree.")
    await reply.ask_to_confirm(question, routes.ConfirmDraw(route.game_id))


@handles(routes.ClaimTheWin)
@command(
    "risk win", lazy("Claim the win, once every rival's seat has been lapsed for a turn's time")
)
async def claim_win(reply: Reply) -> None:
    report = await reply.part(Endings).claim_win(reply.caller)
    await announce_or_answer(reply, report, tr("You have won."))


@handles(routes.AskToResign)
@command("resign", lazy("Leave the game for good, after confirming"), "game")
async def resign(reply: Reply) -> None:
    table, _ = await reply.table()
    game = table.running()
    colour = table.own_seat(reply.user).colour
    check(game, Resign(colour))
    question = tr(
        "Resign for good? Your {armies} stay on the board as neutrals.",
        armies=game.words.army.plural,
    )
    question = joined([question, leaving_warning(table, colour)])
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
    pictures, story = [], Story()
    with suppress(WorkFailed):
        story = await attempt.parts[Reviews].story(table)
    if may_attach_in(client, table.guild, table.channel):
        pictures = [
            await timelapse(images, history, table, None, once=True),
            await chart(images, series, story),
        ]
    rated = await results.of_game(attempt.parts[Database].reads, table.id)
    lines = [
        tr("**The whole war.**"),
        *ending_lines(table, entries, rated),
        format_luck(series, table.started().words),
    ]
    lines += [*story_lines(table, story), *finale_lines.collect(table, entries)]
    buttons = [my_game_button(table), *turning_point_buttons(table, story), past_button(table, 0)]
    content = Outgoing(message(table, lines), [buttons], pictures)
    await content.send(client.get_partial_messageable(table.channel).send, nonce=attempt.nonce)


@sends(notices.GameEnded)
async def tell_of_the_end(attempt: Attempt, ended: notices.GameEnded) -> Sequence[Delivery] | None:
    """With the reader's rating, which was not yet worked out when the notice was made."""
    rows = await results.of_game(attempt.parts[Database].reads, attempt.table.id)
    rating = next(((row.rating, row.change) for row in rows if row.user_id == ended.user), None)
    return await send_personally(attempt, replace(ended, rating=rating))
