"""The favours that a player can ask or do now, as buttons."""

from contextlib import suppress

from bot.engine import Refusal
from bot.engine.turn.endings import rivals_of
from bot.features.endings.routes import AskToDraw, AskToResign
from bot.features.favours.time import check_may_get_time
from bot.features.offers.routes import Withdraw
from bot.features.offers.standing import made_by
from bot.features.offers.words import format_offer
from bot.features.turn.routes import TakeTurn
from bot.tables import Seat, Table
from bot.tables.clocks.durations import format_duration, seconds_in_english
from bot.tables.options import A_TURN, CLOCK, clock_of
from bot.ui.controls import ROW_LIMIT, Button, Item, Menu, Row
from bot.ui.routes import GameRoute
from languages import tr

_PAUSES = ("30m", "2h", "12h", "1d", "2d", "3d", "7d", "14d")


# fmt: off
class ShowFavours(GameRoute, frozen=True, tag="favours"): ...
class OfferSeat(GameRoute, frozen=True, tag="pass-seat"): ...
# fmt: on


class Propose(GameRoute, frozen=True, tag="propose"):
    # As it would be typed.
    order: str


def may_get_time(table: Table, player: str) -> list[Seat]:
    """The player, and then their rivals, as far as they could be given more time now."""
    seats = []
    for seat in map(table.seat, (player, *rivals_of(table.started(), player))):
        with suppress(Refusal):
            check_may_get_time(table, seat)
            seats.append(seat)
    return seats


def time_buttons(table: Table, player: str) -> list[Button]:
    return [
        Button(
            tr("Ask for more time")
            if seat.colour == player
            else tr("Give {name} more time", name=seat.name),
            Propose(table.id, f"more time <@{seat.user}>"),
            "primary",
        )
        for seat in may_get_time(table, player)
    ]


def seat_menu(table: Table) -> Menu:
    return Menu(tr("Offer my seat to…"), for_members=OfferSeat(table.id))


def favours_screen(table: Table, player: str, *, in_server: bool) -> tuple[list[str], list[Row]]:
    own = [offer for offer in made_by(table, player) if not offer.is_private]
    lines = [line for offer in own for line in format_offer(table, offer, player)]
    last = [
        Button(tr("Withdraw {topic}", topic=o.topic), Withdraw(table.id, o.number)) for o in own[:2]
    ]
    last += [
        Button(tr("Offer a draw"), AskToDraw(table.id)),
        Button(tr("Resign"), AskToResign(table.id)),
    ]
    last.append(Button(tr("Back"), TakeTurn(table.id)))
    if table.league:
        return [tr("**Favours.** A league game has none, as other tables wait for it."), *lines], [
            last
        ]
    first, clock = time_buttons(table, player), clock_of(table.options)
    pauses = [Item(_length(each), Propose(table.id, f"pause {each}")) for each in _PAUSES]
    if table.paused_until:
        first[:0], pauses = (
            [Button(tr("End the pause"), Propose(table.id, "resume"), "success")],
            [],
        )
    clocks = [
        Item(str(A_TURN(value=_length(each))), Propose(table.id, f"clock {each}"))
        for each in CLOCK.values
        if seconds_in_english(each) not in (None, clock)
    ]
    rows: list[Row] = [first[:ROW_LIMIT], Menu(tr("Propose a pause of…"), pauses)]
    rows += [
        Menu(tr("Propose another clock…"), clocks),
        seat_menu(table) if in_server else [],
        last,
    ]
    pace = (
        tr("A turn has {duration}.", duration=format_duration(clock))
        if clock
        else tr("There is no clock.")
    )
    heading = tr(
        "**Favours.** {pace} More than half of you can pause the game, or slow the clock. A "
        "faster clock or a draw takes all of you.",
        pace=pace,
    )
    return [heading, *lines], rows


def _length(value: str) -> str:
    return format_duration(seconds_in_english(value) or 0)
