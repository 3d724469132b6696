"""`/risk open` and `/risk results`."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.visibility import visible
from bot.features.finding.seats import is_open_to
from bot.features.learning.words import welcome_row
from bot.features.lists import words
from bot.features.lists.listing import PAGE, Listing, in_order, listing_of, page_of_list
from bot.ui.controls import page_buttons
from bot.ui.formatting import MESSAGE_LIMIT, NAMES_TOO_LONG, fitted, format_name
from bot.ui.routes import Route
from db import games
from languages import lazy, tr


class ShowOpenGames(Route, frozen=True, tag="open-games"):
    start: int


class ShowResults(Route, frozen=True, tag="results"):
    user: int  # 0 for everybody's.
    start: int


def _text(lines: Sequence[str]) -> str:
    return "\n".join(fitted(lines, MESSAGE_LIMIT, NAMES_TOO_LONG))


@command("risk open", lazy("This server's lobbies and running games, to join or watch"))
async def open_games(reply: Reply) -> None:
    await show_open_games(reply, ShowOpenGames(0))


@handles(ShowOpenGames)
async def show_open_games(reply: Reply, route: ShowOpenGames) -> None:
    await reply.defer()
    everything, asker = await listing_of(reply.bot.parts, reply.guild or 0), reply.interaction
    shown = Listing(
        await visible(asker, everything.tables),
        await visible(asker, everything.leagues),
        await visible(asker, everything.won),
    )
    tables = in_order(shown.tables, reply.user)
    start = route.start if route.start < len(tables) else 0
    lines, rows, count = page_of_list(shown, tables[start:], reply.user, is_first=not start)
    heading = (
        tr("**Games on this server**")
        if tables or shown.leagues
        else tr("No game is open here now.")
    )
    if any(is_open_to(table, reply.user) for table in tables[start : start + count]):
        lines.append(tr("-# Taking a seat turns on DMs about that game."))
    turning = page_buttons(start, max(count, 1), len(tables), ShowOpenGames)
    await reply.update(Outgoing(_text([heading, *lines]), [*rows, [*turning, *welcome_row()[:3]]]))


@command(
    "risk results",
    lazy("This server's finished games, and who won them"),
    player=lazy("Only this player's games"),
)
async def results(reply: Reply, player: discord.User | None = None) -> None:
    await show_results(reply, ShowResults(player.id if player else 0, 0))


@handles(ShowResults)
async def show_results(reply: Reply, route: ShowResults) -> None:
    await reply.defer()
    store, guild = reply.bot.tables, reply.caller.guild or 0
    rows = await games.finished_in_guild(
        reply.bot.database.reads, guild, route.user, route.start, PAGE + 1
    )
    found = await store.readable(rows[:PAGE])
    page = await visible(
        reply.interaction, [t for t in found if t.admits(reply.user) or t.seat_of(reply.user)]
    )
    name = next(filter(None, (table.name_of(route.user) for table in page)), None)
    heading = (
        tr("**Finished games** of {name}", name=format_name(name))
        if name
        else tr("**Finished games**")
    )
    lines = [heading, *map(words.result_line, page)]
    if hidden := len(rows[:PAGE]) - len(page):
        lines.append(tr("-# And {hidden} that I cannot show you.", hidden=hidden))
    elif not page:
        lines.append(tr("None yet."))
    turn = partial(ShowResults, route.user)
    buttons = page_buttons(route.start, PAGE, route.start + len(rows), turn)
    await reply.update(Outgoing(_text(lines), [words.past_menu(page), buttons]))
