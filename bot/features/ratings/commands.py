"""The leaderboard, and one player's figures."""

from contextlib import nullcontext
from functools import partial

import discord

from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import GAME_NAMES
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.features.lobby.opening import complete_game
from bot.features.ratings.records import (
    DAYS_IN,
    Period,
    head_to_head,
    leaderboard,
    record_lines,
    usual_turn,
)
from bot.features.ratings.words import (
    LEADERBOARD_PAGE,
    format_head_to_head,
    format_leaderboard,
    format_record,
)
from bot.games.registry import presets
from bot.tables.clocks.durations import DAY
from bot.tables.options import read_game
from bot.ui.controls import page_buttons
from bot.ui.routes import Route, known
from languages import lazy, tr


class ShowLeaderboard(Route, frozen=True, tag="leaderboard"):
    game: str
    period: Period
    start: int


@command(
    "risk leaderboard",
    lazy("This server's best players"),
    game=(lazy("Only one game: {game_names}", game_names=GAME_NAMES), complete_game),
    period=lazy("Only the last 7, 30 or 365 days"),
)
async def show_leaderboard(reply: Reply, game: str = "", period: Period = "all") -> None:
    route = ShowLeaderboard(read_game(game).name if game.strip() else "", period, 0)
    await reply.defer_in_public()
    async with reply.for_the_channel():
        await reply.update(await _leaderboard(reply, route))


@handles(ShowLeaderboard)
async def turn_leaderboard(reply: Reply, route: ShowLeaderboard) -> None:
    await reply.defer()
    await reply.update(await _leaderboard(reply, route))


async def _leaderboard(reply: Reply, route: ShowLeaderboard) -> Outgoing:
    bot, days = reply.bot, DAYS_IN.get(route.period)
    title = str(presets()[known(route.game, presets())].title) if route.game else None
    since = bot.clock.now() - days * DAY if days else 0
    records = await leaderboard(bot.database.reads, reply.caller.guild or 0, route.game, since)
    start = route.start if route.start < len(records) else 0
    turn = partial(ShowLeaderboard, route.game, route.period)
    buttons = page_buttons(start, LEADERBOARD_PAGE, len(records), turn)
    return Outgoing(format_leaderboard(records, start, title, days), [buttons])


@command(
    "risk stats",
    lazy("A player's rating, wins, speed and luck on this server"),
    player=lazy("Whose. Yours, if you name nobody"),
    rival=lazy("Add the record against this player"),
    post=lazy("Show it to the channel"),
)
async def stats(
    reply: Reply,
    player: discord.User | None = None,
    rival: discord.User | None = None,
    post: bool = False,
) -> None:
    member = player or reply.interaction.user
    if rival and rival.id == member.id:
        raise Refusal(tr("Nobody is their own rival. Name another player."))
    await (reply.defer_in_public() if post else reply.defer())
    async with reply.for_the_channel() if post else nullcontext():
        await reply.update("\n".join(await _record_of(reply, member, rival)))


async def _record_of(
    reply: Reply, member: discord.User | discord.Member, rival: discord.User | None
) -> list[str]:
    reads, guild = reply.bot.database.reads, reply.caller.guild or 0
    records, usual = await leaderboard(reads, guild), await usual_turn(reads, guild, member.id)
    lines = [format_record(records, member.id, member.display_name, usual)]
    lines += [line for more in record_lines for line in await more(reads, guild, member.id)]
    if rival:
        record = await head_to_head(reads, guild, member.id, rival.id)
        lines.append(format_head_to_head(rival.display_name, *record))
    return lines
