"""The commands that only show something. Their answers are private, to keep the channel quiet."""

from functools import partial
from typing import Literal

from bot.chat.interactions import BaseReply, Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, Words, view
from bot.engine.cards.sets import sets_in_hand
from bot.engine.core.dice import fingerprint
from bot.features.board.hooks import ShowMap, ShowSeal, map_buttons
from bot.features.board.words import board_by_owner, board_by_region, close_up_lines, status_lines
from bot.features.history.commands import played_table, tapped_table
from bot.features.turn.briefing import format_hand
from bot.features.turn.prompts import next_in_private
from bot.orders.completion import complete_odds, complete_place_name
from bot.orders.odds_query import read_odds
from bot.orders.parsing.reading import read_names
from bot.runtime.work import run_work
from bot.tables import Table
from bot.tables.costs import odds_cost
from bot.ui.controls import Button
from bot.ui.formatting import message, pages
from bot.ui.framing import Framing, PictureKind
from bot.ui.images import Picture
from bot.ui.odds import odds_lines
from bot.ui.progress import format_forecast, progress_lines
from bot.ui.scenes import hand_of, scene_of
from languages import lazy, local_names, tr
from renderer import draw_close_up, draw_hand


@command("map", lazy("The map, as you can see it"), "game")
async def show_map(reply: BaseReply) -> None:
    await _show_map(reply, *await played_table(reply), "whole")


@handles(ShowMap)
async def switch_map(reply: Reply, route: ShowMap) -> None:
    table = await tapped_table(reply, route)
    await _show_map(reply, table, table.colour_of(reply.user), route.picture)


async def _show_map(reply: BaseReply, table: Table, viewer: str | None, kind: PictureKind) -> None:
    bot, seen = reply.bot, view(table.started(), viewer)
    below = next_in_private(table, viewer, bot.uptime.outages)
    text = message(table, format_forecast(seen), below=below)
    await reply.defer()
    picture = await bot.images.map(table, viewer, threats=True, framing=Framing(kind))
    buttons = map_buttons(table.id, seen.board, seen.words, kind)
    await reply.update(Outgoing(text, [buttons], [picture]))


async def _complete_place(reply: Reply, typed: str) -> list[str]:
    table = await reply.bot.tables.find(reply.channel)
    return complete_place_name(typed, table.game.board) if table and table.game else []


@command(
    "zoom",
    lazy("A close-up of a territory or a continent"),
    "game",
    order=(lazy("For example: Europe, Ukraine or t17"), _complete_place),
)
async def zoom(reply: Reply, order: str) -> None:
    table, viewer = await reply.table()
    seen = view(table.started(), viewer)
    names = read_names(order, seen, tuple(seen.board.regions))
    if len(names) != 1:
        raise Refusal(
            tr(
                "Name one {territory} or {region}.",
                territory=seen.words.territory.singular,
                region=seen.words.region.singular,
            )
        )
    focus = names if names[0] in seen.owners else seen.board.regions[names[0]].territories
    await reply.defer()
    images, places = reply.bot.images, local_names(focus)[:800]
    scene = scene_of(table, await images.game_map(table), viewer, threats=True)
    alt_text = tr("Close-up of {places} and the neighbours. The message lists them.", places=places)
    picture = Picture(
        await images.draw(partial(draw_close_up, scene, focus)), "close-up.png", alt_text
    )
    text = message(table, close_up_lines(table, viewer, names[0]))
    await reply.update(Outgoing(text, (), [picture]))


@command(
    "board",
    lazy("The whole position in words"),
    "game",
    by=lazy("By continent, it has your front lines and each territory's number"),
)
async def board(reply: Reply, by: Literal["owner", "continent"] = "owner") -> None:
    listing = board_by_owner if by == "owner" else board_by_region
    await reply.in_pages(listing(*await reply.table()))


@command("cards", lazy("Your hand, shown to you alone"), "game")
async def cards(reply: BaseReply) -> None:
    table, _ = await reply.table()
    game, player = table.started(), table.own_seat(reply.user).colour
    seen = view(game, player)
    lines = format_hand(seen, player) or [
        tr("You hold no cards in this game of {title}.", title=table.preset.title)
    ]
    remarks = []
    if sets := sets_in_hand(seen, player):
        remarks.append(
            tr(
                "🃏 Your best set pays {armies}. `/trade best` trades it on your turn.",
                armies=sets[0].armies,
            )
        )
    if owned := [card for card in seen.hands[player] if seen.owners.get(card) == player]:
        remarks.append(
            tr(
                "Of the {territories} on them, you hold {owned}.",
                territories=seen.words.territory.plural,
                owned=local_names(owned),
            )
        )
    # They are about the territory cards, which come first.
    lines = [lines[0], *remarks, *lines[1:], *progress_lines(seen, player)]
    await reply.defer()
    images, pictures = reply.bot.images, []
    if seen.hands[player]:
        draw = partial(draw_hand, await images.game_map(table), hand_of(seen, player), player)
        pictures = [
            Picture(await images.draw(draw), "cards.png", tr("Your cards. The message lists them."))
        ]
    await reply.update(Outgoing(message(table, lines), (), pictures))


@command("status", lazy("Standings, income, the next set's value and the deadline"), "game")
async def status(reply: BaseReply) -> None:
    bot, (table, viewer) = reply.bot, await reply.table()
    *first, last = pages(status_lines(table, viewer, bot.clock.now(), bot.uptime.outages))
    for page in first:
        await reply.privately(page)
    seal = [Button(tr("Dice seal"), ShowSeal(table.id))] if table.status == "playing" else []
    await reply.privately(Outgoing(last, [seal]))


@handles(ShowSeal)
async def show_seal(reply: Reply, route: ShowSeal) -> None:
    seal = fingerprint((await tapped_table(reply, route)).seeds[-1].secret)
    await reply.privately(
        tr(
            "The dice are sealed as `{seal}`.\n-# When the game is over, its seed is shown, and "
            "anybody can check that it matches.",
            seal=seal,
        )
    )


async def _complete_odds(reply: Reply, typed: str) -> list[str]:
    table, player = await reply.table_if_any()
    if not table or not table.game or not player:
        return []
    return complete_odds(typed, view(table.game, player), player)


@command(
    "odds",
    lazy("The exact odds of a blitz"),
    "game",
    order=(lazy("For example: Alaska Kamchatka, Alaska Kamchatka keep 4, or 10 6"), _complete_odds),
)
async def odds(reply: BaseReply, order: str) -> None:
    table, viewer = await reply.table_if_any()
    seen = view(table.started(), viewer) if table and table.status == "playing" else None
    query = read_odds(order, seen, viewer)
    await reply.defer()
    work = partial(odds_lines, query, seen.words if seen else Words())
    lines = await run_work(work, odds_cost([query]), reply.user)
    await reply.update("\n".join(lines))
