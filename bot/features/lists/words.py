"""Lists of games: a person's own, a server's open ones, and those that are over."""

from collections.abc import Sequence

from bot.engine import Noun, listed, mention
from bot.features.history.buttons import ShowTurn
from bot.features.lobby.message import format_seats
from bot.features.lobby.routes import AcceptSeat
from bot.tables import Table
from bot.ui.controls import Button, Item, Link, Menu
from bot.ui.formatting import as_text, label_of, timestamp, with_names
from bot.ui.options import value_in_words

_ROUND, _PLAYER = Noun("round", "rounds"), Noun("player", "players")


def _heading(table: Table) -> str:
    game = f" ({table.preset.title})" if table.name else ""
    return f"`#{table.id}` **{as_text(table.title)}**{game}"


def has_room_for(table: Table, user: int) -> bool:
    is_free = table.status == "lobby" and len(table.seats) < table.capacity
    return is_free and not table.seat_of(user) and user not in table.former_players


def open_game_line(table: Table) -> str:
    opening = f"{_heading(table)} in <#{table.channel}>"
    if game := table.game:
        when = f"round {game.round}" if game.round else "setting up"
        when = f"{when}, paused" if table.paused else when
        lapsed = ", with a seat to take over" if game.lapsed else ""
        return f"{opening}: {_PLAYER(len(game.living))}, {when}{lapsed}"
    clock = table.options["clock"]
    pace = "no clock" if clock == "off" else f"{value_in_words('clock', clock)} a turn"
    return f"{opening}: a lobby, {format_seats(table)}, {pace}"


def open_game_button(table: Table, user: int) -> Button | Link:
    if has_room_for(table, user):
        return Button(f"Join {label_of(table)}", AcceptSeat(table.id), "success")
    return Link(f"{'Open' if table.seat_of(user) else 'Watch'} {label_of(table)}", table.link)


def result_line(table: Table) -> str:
    game = table.started()
    if not game.outcome:
        result = "stopped before its end"
    elif not game.outcome.winners:
        result = "abandoned"
    else:
        verb = "drawn by" if game.outcome.drawn else "won by"
        result = f"{verb} {_first_of(game.outcome.winners)}"
    size = f"{_PLAYER(len(game.players))}, {_ROUND(game.round)}"
    when = timestamp(table.changed_at, "d")
    return with_names(table, f"{_heading(table)}: {result}. {size}, {when}")


def past_menu(tables: Sequence[Table]) -> Menu:
    items = [Item(label_of(table), ShowTurn(table.id, 0)) for table in tables]
    return Menu("Step through a game…", items)


def _first_of(colours: Sequence[str]) -> str:
    if len(colours) <= 3:
        return listed(map(mention, colours))
    return listed([*map(mention, colours[:2]), f"{len(colours) - 2} others"])
