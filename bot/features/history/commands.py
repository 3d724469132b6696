"""Looking back: the log, the turns one by one, and the time-lapse. The answers are private."""

from functools import partial

from bot.chat.interactions import BaseReply, Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.chat.visibility import visible
from bot.engine import Refusal, view
from bot.features.history import past
from bot.features.history.buttons import OlderLog, ShowEnd, ShowTurn, past_button, past_rows
from bot.features.history.past import Subject, log_page, read_player
from bot.features.history.pictures import of_the_past, timelapse
from bot.features.turn.turn_message import story_lines
from bot.orders.completion import complete_place_name
from bot.orders.parsing.reading import read_names
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.formatting import as_text, format_round_number, message
from bot.ui.routes import GameRoute, OutOfDate
from languages import lazy, local_name, tr


async def played_table(reply: BaseReply) -> tuple[Table, str | None]:
    """The channel's game, or under a lobby the one before, and the caller's colour in it."""
    table = await past.last_played(reply.bot.tables, (await reply.table())[0])
    return table, table.colour_of(reply.user)


async def tapped_table(reply: Reply, route: GameRoute) -> Table:
    table = await reply.bot.tables.numbered(route.game_id)
    if not table or not table.game:
        raise OutOfDate
    return table


async def _complete_player(reply: Reply, typed: str) -> list[str]:
    table = await reply.bot.tables.find(reply.channel)
    seats = table.seats if table else []
    names = dict.fromkeys(
        [*(seat.name for seat in seats), *(each.name for seat in seats for each in seat.earlier)]
    )
    return [name for name in names if typed.casefold() in name.casefold()]


async def _complete_territory(reply: Reply, typed: str) -> list[str]:
    table, _ = await reply.table_if_any()
    board = table and table.game and table.game.board
    territories = set(map(local_name, board.names)) if board else ()
    return [n for n in complete_place_name(typed, board) if n in territories] if board else []


@command(
    "log",
    lazy("What has happened in this game"),
    "game",
    player=(lazy("Only what this player did, or had done to them"), _complete_player),
    territory=(lazy("Only what happened here"), _complete_territory),
    round=lazy("Step through the game from this round, with maps"),
)
async def show_log(
    reply: Reply, player: str = "", territory: str = "", round: int | None = None
) -> None:
    table, viewer = await played_table(reply)
    if round is not None:
        if player or territory:
            raise Refusal(
                tr("Give a `round`, or narrow the log to a player or a territory, not both.")
            )
        await reply.defer()
        index = past.first_turn_of(round, await past.turns_of(reply.bot.tables, table))
        await show_turn(reply, ShowTurn(table.id, index))
        return
    seen, number = view(table.started(), viewer), 0
    if territory:
        if len(names := read_names(territory, seen)) != 1:
            raise Refusal(tr("Name one {territory}.", territory=seen.words.territory.singular))
        number = seen.board.numbers[names[0]]
    colour = read_player(table, player) if player else ""
    await older_log(reply, OlderLog(table.id, table.head, 0, colour, number))


@handles(OlderLog)
async def older_log(reply: Reply, route: OlderLog) -> None:
    table = await tapped_table(reply, route)
    await reply.defer()
    names = table.started().board.names
    subject = Subject(route.player, names[route.territory - 1] if route.territory else "")
    history, viewer = reply.bot.tables.history(table), table.colour_of(reply.user)
    text, older = await log_page(table, history, viewer, (route.entry, route.shown), subject)
    buttons = [past_button(table)]
    if older:
        page = OlderLog(table.id, *older, route.player, route.territory)
        buttons.insert(0, Button(tr("Older"), page))
    await reply.update(Outgoing(text, [buttons]))


@handles(ShowTurn, ShowEnd)
async def show_turn(reply: Reply, route: ShowTurn) -> None:
    bot, table = reply.bot, await tapped_table(reply, route)
    await reply.defer()
    turns, viewer = await past.turns_of(bot.tables, table), table.colour_of(reply.user)
    index = min(route.index, len(turns) - 1)
    turn = await past.past_turn(bot.tables, table, turns, index)
    when = format_round_number(turns[index].round)
    heading = tr(
        "**{title}**, {when} ({number} of {turns})",
        title=as_text(table.title),
        when=when,
        number=index + 1,
        turns=len(turns),
    )
    is_own = turn.table.colour_of(reply.user) == viewer
    story = story_lines(turn, viewer, as_you=is_own) or [tr("Nothing happened that you could see.")]
    picture = await bot.images.map(
        turn.table,
        viewer,
        turn.began,
        turn.entries,
        overlay=partial(of_the_past, when=when, entries=turn.entries),
    )
    others = await visible(reply.interaction, await past.games_played_in(bot.tables, table.channel))
    rows = past_rows(table, turns, index, others)
    await reply.update(Outgoing(message(turn.table, story, [heading]), rows, [picture]))


@command("replay", lazy("A time-lapse of the game so far"), "game")
async def replay(reply: Reply) -> None:
    table, viewer = await played_table(reply)
    await reply.defer()
    picture = await timelapse(reply.bot.images, reply.bot.tables.history(table), table, viewer)
    text = tr("The whole war.") if table.status == "finished" else tr("The war so far.")
    await reply.update(Outgoing(text, [[past_button(table, 0)]], [picture]))
