"""`/risk open` and `/risk results`."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.visibility import visible
from bot.features.leagues.buttons import ShowLeague
from bot.features.leagues.commands import visible_leagues
from bot.features.leagues.words import open_league_line
from bot.features.learning.words import welcome_row
from bot.features.lists import words
from bot.ui.controls import Button, in_rows, page_buttons
from bot.ui.formatting import MESSAGE_LIMIT, fitted, format_name
from bot.ui.routes import Route
from db import games

_PAGE = 8


class ShowOpenGames(Route, frozen=True, tag="open-games"):
    start: int


class ShowResults(Route, frozen=True, tag="results"):
    user: int  # 0 for everybody's.
    start: int


def _text(lines: Sequence[str]) -> str:
    return "\n".join(fitted(lines, MESSAGE_LIMIT, "their names are too long to show"))


@command("risk open", "This server's lobbies and running games, to join or watch")
async def open_games(reply: Reply) -> None:
    await show_open_games(reply, ShowOpenGames(0))


@handles(ShowOpenGames)
async def show_open_games(reply: Reply, route: ShowOpenGames) -> None:
    await reply.defer()
    found = await reply.bot.tables.open_in(reply.caller.guild or 0)
    tables = await visible(
        reply.interaction, [t for t in found if not t.is_practice and t.trouble != "deleted"]
    )
    tables.sort(key=lambda t: (not words.has_room_for(t, reply.user), t.status != "lobby", -t.id))
    start = route.start if route.start < len(tables) else 0
    page = tables[start : start + _PAGE]
    leagues = [x for x in await visible_leagues(reply) if x.status != "finished" and not start]
    heading = "**Games on this server**" if page or leagues else "No game is open here now."
    rows = [
        [Button(f"🏆 {league.name}", ShowLeague(league.id)) for league in leagues],
        *in_rows([words.open_game_button(table, reply.user) for table in page]),
        [*page_buttons(start, _PAGE, len(tables), ShowOpenGames), *welcome_row()[:2]],
    ]
    lines = [heading, *map(open_league_line, leagues), *map(words.open_game_line, page)]
    if any(words.has_room_for(table, reply.user) for table in page):
        lines.append("-# Joining turns on DMs about that game.")
    await reply.update(Outgoing(_text(lines), rows))


@command(
    "risk results",
    "This server's finished games, and who won them",
    player="Only this player's games",
)
async def results(reply: Reply, player: discord.User | None = None) -> None:
    await show_results(reply, ShowResults(player.id if player else 0, 0))


@handles(ShowResults)
async def show_results(reply: Reply, route: ShowResults) -> None:
    await reply.defer()
    store, guild = reply.bot.tables, reply.caller.guild or 0
    rows = await games.finished_in_guild(
        reply.bot.database.reads, guild, route.user, route.start, _PAGE + 1
    )
    page = await visible(reply.interaction, await store.readable(rows[:_PAGE]))
    name = next(filter(None, (table.name_of(route.user) for table in page)), None)
    heading = f"**Finished games** of {format_name(name)}" if name else "**Finished games**"
    lines = [heading, *map(words.result_line, page)]
    if hidden := len(rows[:_PAGE]) - len(page):
        lines.append(f"-# And {hidden} that I cannot show you.")
    elif not page:
        lines.append("None yet.")
    turn = partial(ShowResults, route.user)
    buttons = page_buttons(route.start, _PAGE, route.start + len(rows), turn)
    await reply.update(Outgoing(_text(lines), [words.past_menu(page), buttons]))
