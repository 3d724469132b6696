"""Lists of games: a person's own, a server's open ones, and those that are over."""

from collections.abc import Sequence
from textwrap import shorten

from bot.engine import Noun, mention
from bot.features.finding.seats import is_open_to
from bot.features.history.buttons import ShowTurn
from bot.features.lobby.message import format_seats
from bot.features.lobby.routes import AcceptSeat
from bot.features.seats.hooks import TakeSeat
from bot.tables import Table
from bot.ui.controls import Button, Item, Link, Menu
from bot.ui.formatting import as_text, format_round, label_of, timestamp, with_names
from bot.ui.options import rules_in_brief
from languages import COLON, listed, tr

_ROUND, _PLAYER = Noun("round", "rounds"), Noun("player", "players")
_SEAT = Noun("seat", "seats")
_LONGEST_RULES = 120


def _heading(table: Table) -> str:
    game = f" ({table.preset.title})" if table.name else ""
    return f"`#{table.id}` **{as_text(table.title)}**{game}"


def open_game_line(table: Table) -> str:
    opening = tr("{heading} in <#{channel}>", heading=_heading(table), channel=table.channel)
    rules = shorten(rules_in_brief(table), _LONGEST_RULES, placeholder=" …")
    if game := table.game:
        facts = [_PLAYER(len(game.living)), format_round(game) if game.round else tr("setting up")]
        facts += [tr("paused")] if table.paused else []
        facts += [tr("with a seat to take over"), rules] if game.lapsed else []
        return f"{opening}{COLON} {', '.join(facts)}"
    return tr(
        "{opening}: a lobby, {seats}, {free} free, {rules}",
        opening=opening,
        seats=format_seats(table),
        free=_SEAT(table.free_seats),
        rules=rules,
    )


def open_game_button(table: Table, user: int | None) -> Button | Link:
    if not is_open_to(table, user):
        game = label_of(table)
        return Link(
            tr("Open {game}", game=game)
            if table.seat_of(user or 0)
            else tr("Watch {game}", game=game),
            table.link,
        )
    if table.game:
        return Button(
            tr("Take a seat in {game}", game=label_of(table)), TakeSeat(table.id), "success"
        )
    return Button(tr("Join {game}", game=label_of(table)), AcceptSeat(table.id), "success")


def result_line(table: Table) -> str:
    game = table.started()
    if not game.outcome:
        result = tr("stopped before its end")
    elif not game.outcome.winners:
        result = tr("abandoned")
    else:
        winners = _first_of(game.outcome.winners)
        result = (
            tr("drawn by {winners}", winners=winners)
            if game.outcome.drawn
            else tr("won by {winners}", winners=winners)
        )
    size = f"{_PLAYER(len(game.players))}, {_ROUND(game.round)}"
    when = timestamp(table.changed_at, "d")
    return with_names(table, f"{_heading(table)}{COLON} {result}. {size}, {when}")


def past_menu(tables: Sequence[Table]) -> Menu:
    items = [Item(label_of(table), ShowTurn(table.id, 0)) for table in tables]
    return Menu(tr("Step through a game…"), items)


def _first_of(colours: Sequence[str]) -> str:
    if len(colours) <= 3:
        return listed(map(mention, colours))
    return listed([*map(mention, colours[:2]), tr("{number} others", number=len(colours) - 2)])
