"""Lists of games: a person's own, a server's open ones, and those that are over."""

from collections.abc import Sequence
from textwrap import shorten

from bot.engine import Noun, listed, mention
from bot.features.finding.seats import is_open_to
from bot.features.history.buttons import ShowTurn
from bot.features.lobby.message import format_seats
from bot.features.lobby.routes import AcceptSeat
from bot.features.seats.hooks import TakeSeat
from bot.tables import Table
from bot.ui.controls import Button, Item, Link, Menu
from bot.ui.formatting import as_text, label_of, timestamp, with_names
from bot.ui.options import rules_in_brief

_ROUND, _PLAYER = Noun("round", "rounds"), Noun("player", "players")
_SEAT = Noun("seat", "seats")
_LONGEST_RULES = 120


def _heading(table: Table) -> str:
    game = f" ({table.preset.title})" if table.name else ""
    return f"`#{table.id}` **{as_text(table.title)}**{game}"


def open_game_line(table: Table) -> str:
    opening = f"{_heading(table)} in <#{table.channel}>"
    rules = shorten(rules_in_brief(table), _LONGEST_RULES, placeholder=" …")
    if game := table.game:
        when = f"round {game.round}" if game.round else "setting up"
        when = f"{when}, paused" if table.paused else when
        lapsed = f", with a seat to take over, {rules}" if game.lapsed else ""
        return f"{opening}: {_PLAYER(len(game.living))}, {when}{lapsed}"
    return f"{opening}: a lobby, {format_seats(table)}, {_SEAT(table.free_seats)} free, {rules}"


def open_game_button(table: Table, user: int | None) -> Button | Link:
    if not is_open_to(table, user):
        return Link(
            f"{'Open' if table.seat_of(user or 0) else 'Watch'} {label_of(table)}", table.link
        )
    if table.game:
        return Button(f"Take a seat in {label_of(table)}", TakeSeat(table.id), "success")
    return Button(f"Join {label_of(table)}", AcceptSeat(table.id), "success")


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
