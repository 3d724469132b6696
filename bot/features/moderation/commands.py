"""Moderators' tools for one game. Those that cannot simply be reversed ask first."""

import discord

from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.reply import person_of
from bot.chat.visibility import may_see
from bot.engine import Refusal, mention, view
from bot.features.endings.words import leaving_warning
from bot.features.leagues.organising import Leagues
from bot.features.leagues.words import RESET_IN_A_LEAGUE
from bot.features.moderation.tools import Moderation, seat_in_play, seat_to_replace
from bot.features.seats.seating import empty_seats_warning
from bot.features.turn.my_games import table_line
from bot.features.turn.posts import announce
from bot.tables import Table
from bot.ui.formatting import as_text, fitted, format_name, format_round, timestamp, with_names
from bot.ui.narration import narrate
from bot.ui.routes import GameRoute
from languages import joined, lazy, listed, tr

_MOST_PAGES = 5


class ConfirmReset(GameRoute, frozen=True, tag="reset"): ...


class Restore(GameRoute, frozen=True, tag="restore"): ...


class Skip(GameRoute, frozen=True, tag="skip"):
    go: int


class Replace(GameRoute, frozen=True, tag="replace"):
    player: int
    substitute: int


class Kick(GameRoute, frozen=True, tag="kick"):
    player: int


class RollBack(GameRoute, frozen=True, tag="rollback"):
    head: int
    moves: int


class Load(GameRoute, frozen=True, tag="load"):
    head: int
    name: str


@command("riskmod pause", lazy("Stop the game and its clocks"))
async def pause(reply: Reply) -> None:
    await announce(reply, await reply.part(Moderation).pause(reply.caller))


@command("riskmod resume", lazy("Go on with a paused game"))
async def resume(reply: Reply) -> None:
    await announce(reply, await reply.part(Moderation).resume(reply.caller))


@command(
    "riskmod extend",
    lazy("Give whoever is on turn more time"),
    duration=lazy("For example: 12h, or 2 days"),
)
async def extend(reply: Reply, duration: str) -> None:
    await announce(reply, await reply.part(Moderation).extend(reply.caller, duration))


@command(
    "riskmod skip", lazy("Play the current turn by standing orders. It does not count as missed")
)
async def skip(reply: Reply) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    seen = view(table.running(), None)
    question = tr(
        "Play this turn for {players}, by standing orders?",
        players=listed(map(mention, seen.waiting_for)),
    )
    await reply.ask_to_confirm(with_names(table, question), Skip(table.id, seen.go.number))


@handles(Skip)
async def confirm_skip(reply: Reply, route: Skip) -> None:
    await reply.defer()
    await announce(reply, await reply.part(Moderation).skip(reply.caller, route.go))


@command(
    "riskmod replace",
    lazy("Give a player's seat, and their hand, to somebody else"),
    player=lazy("Who leaves the seat"),
    substitute=lazy("Who takes it"),
)
async def replace(reply: Reply, player: discord.User, substitute: discord.Member) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    if substitute.bot:
        raise Refusal(
            tr("A bot cannot take a seat. `/risk computer` gives a lapsed one to a computer.")
        )
    seat = seat_to_replace(table, reply.caller, player.id, substitute.id)
    name = format_name(substitute.display_name)
    question = tr(
        "Give the seat of {player}, with its hand, to {name}?",
        player=mention(seat.colour),
        name=name,
    )
    route = Replace(table.id, player.id, substitute.id)
    await reply.ask_to_confirm(with_names(table, question), route)


@handles(Replace)
async def confirm_replace(reply: Reply, route: Replace) -> None:
    await reply.defer()
    assert reply.interaction.guild
    try:
        member = await reply.interaction.guild.fetch_member(route.substitute)
    except discord.NotFound:
        raise Refusal(tr("The substitute is no longer in this server.")) from None
    person = person_of(member)
    report = await reply.part(Moderation).replace(reply.caller, route.player, person)
    await announce(reply, report)


@command(
    "riskmod kick",
    lazy("Remove a player from the lobby or the game, as if they had resigned"),
    player=lazy("Who to remove"),
)
async def kick(reply: Reply, player: discord.User) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    colour = seat_in_play(table, player.id).colour
    question = joined(
        [
            tr("Remove {colour}, as if they had resigned?", colour=mention(colour)),
            leaving_warning(table, colour),
        ]
    )
    is_entrant = await reply.part(Leagues).was_seated_at(table, player.id)
    question += " " + tr("It takes them out of the league too.") if is_entrant else ""
    await reply.ask_to_confirm(with_names(table, question), Kick(table.id, player.id))


@handles(Kick)
async def confirm_kick(reply: Reply, route: Kick) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    table.require_id(route.game_id)
    seat_in_play(table, route.player)
    if table.league and await reply.part(Leagues).was_seated_at(table, route.player):
        # First, since the kick may end the round, and have the next one seated at once.
        await reply.part(Leagues).remove(table.league, route.player)
    await announce(reply, await reply.part(Moderation).kick(reply.caller, route.player))


@command(
    "riskmod rollback",
    lazy("Take back the game's last moves. The dice get a new seed"),
    moves=lazy("How many of people's orders to take back"),
)
async def rollback(reply: Reply, moves: int = 1) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    first = await reply.part(Moderation).moves_back(table, moves)
    when = tr("round {round}", round=first.round) if first.round else tr("the set-up")
    story = narrate(table, [first], None)[:2] or [
        tr("A hidden move by {seat}.", seat=mention(first.seat or ""))
    ]
    empty = empty_seats_warning(await reply.part(Moderation).returning_empty(table, first.follows))
    question = "\n".join([tr("Go back to just before this, in {when}?", when=when), *story, *empty])
    route = RollBack(table.id, table.head, moves)
    await reply.ask_to_confirm(with_names(table, question), route)


@handles(RollBack)
async def confirm_rollback(reply: Reply, route: RollBack) -> None:
    report = await reply.part(Moderation).roll_back(reply.caller, route.head, route.moves)
    await announce(reply, report)


@command(
    "riskmod save",
    lazy("Save a named checkpoint of this game"),
    name=lazy("For example: before the big attack"),
)
async def save(reply: Reply, name: str) -> None:
    await announce(reply, await reply.part(Moderation).save(reply.caller, name))


async def _complete_checkpoint(reply: Reply, typed: str) -> list[str]:
    tables = reply.bot.tables
    table = await tables.find(reply.channel)
    saved = await tables.history(table).checkpoints() if table else {}
    return [name for name in saved if typed.casefold() in name]


@command(
    "riskmod load",
    lazy("Go back to a checkpoint. The dice get a new seed"),
    name=(lazy("The checkpoint"), _complete_checkpoint),
)
async def load(reply: Reply, name: str) -> None:
    table = await reply.part(Moderation).table(reply.caller)
    name, entry = await reply.part(Moderation).checkpoint(table, name)
    empty = empty_seats_warning(await reply.part(Moderation).returning_empty(table, entry))
    question = with_names(
        table, "\n".join([tr("Put the game back to `{name}`?", name=name), *empty])
    )
    await reply.ask_to_confirm(question, Load(table.id, table.head, name))


@handles(Load)
async def confirm_load(reply: Reply, route: Load) -> None:
    report = await reply.part(Moderation).load(reply.caller, route.head, route.name)
    await announce(reply, report)


@command(
    "riskmod reset", lazy("End this channel's game with no winner. It is archived, not erased")
)
async def reset(reply: Reply) -> None:
    game_id = await reply.part(Moderation).game_to_reset(reply.caller)
    table = await reply.bot.tables.find(reply.channel)
    question = tr("End this channel's game, with no winner?")
    if table and table.league:
        question += f" {RESET_IN_A_LEAGUE}"
    elif table and not table.game:
        question = tr("Close this channel's lobby? It cannot be brought back.")
    await reply.ask_to_confirm(question, ConfirmReset(game_id))


@handles(ConfirmReset)
async def confirm_reset(reply: Reply) -> None:
    if report := await reply.part(Moderation).reset(reply.caller):
        await announce(reply, report)
    else:
        await reply.in_place(tr("Done. The channel is free, and the game is kept as it was."))


@command("riskmod restore", lazy("Bring back the last game that was reset in this channel"))
async def restore(reply: Reply) -> None:
    table, is_latest = await reply.part(Moderation).game_to_restore(reply.caller)
    if is_latest:
        await confirm_restoring(reply)
        return
    game = table.started()
    question = tr(
        "The last lobby or game here cannot be brought back, but an earlier one can: `#{id}` "
        "**{title}**, with {players}, reset in {round} on {time}. Bring that back?",
        id=table.id,
        title=as_text(table.title),
        players=listed(map(mention, game.players)),
        round=format_round(game),
        time=timestamp(table.changed_at, "D"),
    )
    await reply.ask_to_confirm(with_names(table, question), Restore(table.id))


@handles(Restore)
async def confirm_restoring(reply: Reply) -> None:
    await announce(reply, await reply.part(Moderation).restore(reply.caller))


@command(
    "riskmod move",
    lazy("Bring a running game to this channel, for instance if its own is gone"),
    game=lazy("Its number in /riskmod games"),
)
async def move(reply: Reply, game: int) -> None:
    await reply.bot.servers.require_moderator(reply.caller, server_wide=True)
    table = await reply.bot.tables.numbered(game)
    if table and table.guild == reply.caller.guild and not await _may_moderate(reply, table):
        raise Refusal(tr("You cannot see that game's channel, so you cannot bring the game here."))
    await announce(reply, await reply.part(Moderation).move_here(reply.caller, game))


async def _may_moderate(reply: Reply, table: Table) -> bool:
    """Whether the moderator sees the game. If its channel is deleted, it is anyone's to rescue."""
    return table.trouble == "deleted" or await may_see(reply.interaction, table)


@command("riskmod games", lazy("This server's games, whose turn it is, and since when"))
async def games(reply: Reply) -> None:
    bot = reply.bot
    tables = await reply.part(Moderation).open_tables(reply.caller)
    await reply.defer()
    seen = [t for t in tables if not isinstance(t, Table) or await _may_moderate(reply, t)]
    lines = [table_line(table, bot.uptime.outages) for table in seen]
    if hidden := len(tables) - len(seen):
        lines.append(tr("-# And {hidden} in channels that you cannot see.", hidden=hidden))
    shown = fitted(lines, _MOST_PAGES * 1800, tr("the stalest come first"))
    await reply.in_pages(shown or [tr("This server has no open game.")], deferred=True)
