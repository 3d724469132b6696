"""A server's games and players: what is open, what is over, and who is best."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands

from bot.chat.commands.groups import GAME_NAMES, risk
from bot.chat.commands.leagues import visible_leagues
from bot.chat.commands.opening import complete_game
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.chat.visibility import visible
from bot.games.registry import presets
from bot.panel import routes
from bot.panel.controls import Button, in_rows, page_buttons
from bot.panel.game_lists import (
    has_room_for,
    open_game_button,
    open_game_line,
    open_league_line,
    past_menu,
    result_line,
)
from bot.panel.welcome import welcome_row
from bot.presentation.formatting import MESSAGE_LIMIT, fitted, format_name
from bot.presentation.leaderboard import LEADERBOARD_PAGE, format_leaderboard, format_record
from bot.service.clocks.durations import DAY
from bot.service.ratings.leaderboard import DAYS_IN, Period, leaderboard, usual_turn
from bot.service.tables.options import read_game
from db import games

_PAGE = 8


def _text(lines: Sequence[str]) -> str:
    return "\n".join(fitted(lines, MESSAGE_LIMIT, "their names are too long to show"))


@risk.command(name="open", description="This server's lobbies and running games, to join or watch")
@with_reply
async def open_games(reply: Reply) -> None:
    await show_open_games(reply, routes.ShowOpenGames(0))


@handles(routes.ShowOpenGames)
async def show_open_games(reply: Reply, route: routes.ShowOpenGames) -> None:
    await reply.defer()
    found = await reply.bot.tables.open_in(reply.caller.guild or 0)
    tables = await visible(
        reply.interaction, [t for t in found if not t.is_practice and t.trouble != "deleted"]
    )
    tables.sort(key=lambda t: (not has_room_for(t, reply.user), t.status != "lobby", -t.id))
    start = route.start if route.start < len(tables) else 0
    page = tables[start : start + _PAGE]
    leagues = [x for x in await visible_leagues(reply) if x.status != "finished" and not start]
    heading = "**Games on this server**" if page or leagues else "No game is open here now."
    rows = [
        [Button(f"🏆 {league.name}", routes.ShowLeague(league.id)) for league in leagues],
        *in_rows([open_game_button(table, reply.user) for table in page]),
        [*page_buttons(start, _PAGE, len(tables), routes.ShowOpenGames), *welcome_row()[:2]],
    ]
    lines = [heading, *map(open_league_line, leagues), *map(open_game_line, page)]
    if any(has_room_for(table, reply.user) for table in page):
        lines.append("-# Joining turns on DMs about that game.")
    await reply.update(Outgoing(_text(lines), rows))


@risk.command(description="This server's finished games, and who won them")
@app_commands.describe(player="Only this player's games")
@with_reply
async def results(reply: Reply, player: discord.User | None = None) -> None:
    await show_results(reply, routes.ShowResults(player.id if player else 0, 0))


@handles(routes.ShowResults)
async def show_results(reply: Reply, route: routes.ShowResults) -> None:
    await reply.defer()
    store, guild = reply.bot.tables, reply.caller.guild or 0
    rows = await games.finished_in_guild(
        store.database.reads, guild, route.user, route.start, _PAGE + 1
    )
    page = await visible(reply.interaction, await store.readable(rows[:_PAGE]))
    name = next(filter(None, (table.name_of(route.user) for table in page)), None)
    heading = f"**Finished games** of {format_name(name)}" if name else "**Finished games**"
    lines = [heading, *map(result_line, page)]
    if hidden := len(rows[:_PAGE]) - len(page):
        lines.append(f"-# And {hidden} that I cannot show you.")
    elif not page:
        lines.append("None yet.")
    turn = partial(routes.ShowResults, route.user)
    buttons = page_buttons(route.start, _PAGE, route.start + len(rows), turn)
    await reply.update(Outgoing(_text(lines), [past_menu(page), buttons]))


@risk.command(name="leaderboard", description="This server's best players")
@app_commands.describe(
    game=f"Only one game: {GAME_NAMES}", period="Only the last 7, 30 or 365 days"
)
@app_commands.autocomplete(game=complete_game)
@with_reply
async def show_leaderboard(reply: Reply, game: str = "", period: Period = "all") -> None:
    route = routes.ShowLeaderboard(read_game(game).name if game.strip() else "", period, 0)
    await reply.defer_in_public()
    await reply.update(await _leaderboard(reply, route))


@handles(routes.ShowLeaderboard)
async def turn_leaderboard(reply: Reply, route: routes.ShowLeaderboard) -> None:
    await reply.defer()
    await reply.update(await _leaderboard(reply, route))


async def _leaderboard(reply: Reply, route: routes.ShowLeaderboard) -> Outgoing:
    bot, days = reply.bot, DAYS_IN.get(route.period)
    title = presets()[routes.known(route.game, presets())].title if route.game else None
    since = bot.tables.now() - days * DAY if days else 0
    records = await leaderboard(bot.database.reads, reply.caller.guild or 0, route.game, since)
    start = route.start if route.start < len(records) else 0
    turn = partial(routes.ShowLeaderboard, route.game, route.period)
    buttons = page_buttons(start, LEADERBOARD_PAGE, len(records), turn)
    return Outgoing(format_leaderboard(records, start, title, days), [buttons])


@risk.command(description="A player's rating, wins, speed and luck on this server")
@app_commands.describe(player="Whose. Yours, if you name nobody")
@with_reply
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    await reply.defer()
    reads, guild = reply.bot.database.reads, reply.caller.guild or 0
    member = player or reply.interaction.user
    records, usual = await leaderboard(reads, guild), await usual_turn(reads, guild, member.id)
    await reply.update(format_record(records, member.id, member.display_name, usual))
