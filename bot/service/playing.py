"""What a player does in a running game."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Struct

from bot.engine import Action, AttackOffer, EndTurn, Fortify, Game, Refusal, Resign, view
from bot.engine.flow import moves_are_secret
from bot.engine.variants.sure_end import OfferDraw, yet_to_agree
from bot.engine.words import mention
from bot.orders.likely import offered
from bot.orders.reading import read_order
from bot.orders.verb import Verb
from bot.service.clocks import resume
from bot.service.sitting import Report, Sitting
from bot.service.table import Caller, Seat
from bot.service.tables import Tables
from bot.service.undo import undo


class Ticket(Struct, frozen=True):
    """What a button was made for. It works once, and only for that seat's player."""

    game_id: int
    colour: str
    moves: int


class Stale(Refusal):
    """A button from before the player's last move."""


class UnusedAttack(Refusal):
    """The player is ending a turn in which they could have attacked, and has not said so."""


class Playing:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @asynccontextmanager
    async def _seated(
        self, caller: Caller, ticket: Ticket | None
    ) -> AsyncIterator[tuple[Sitting, Seat]]:
        game_id = ticket.game_id if ticket else None
        async with self._tables.sitting(caller.channel, game_id) as sitting:
            table = sitting.table
            game, seat = table.running(), table.own_seat(caller.user)
            check_ticket(seat, ticket)
            # A tap in a DM knows no server and no nickname, and says nothing of the channel.
            if caller.guild:
                seat.give_to(caller)
                table.guild = caller.guild
                if table.paused == "unreachable" and caller.channel_is_usable:
                    resume(sitting)
            sitting.secret = moves_are_secret(game)
            sitting.replies_in_channel = ticket is None and not sitting.secret
            yield sitting, seat

    async def order(
        self,
        caller: Caller,
        verb: Verb,
        text: str,
        ticket: Ticket | None = None,
        sure: bool = False,
    ) -> Report:
        async with self._seated(caller, ticket) as (sitting, seat):
            game = _playable(sitting, seat)
            seen = view(game, seat.colour)
            action = read_order(verb, text, seen, seat.colour)
            if not sure and _wastes_turn(seen, action, tapped=ticket is not None):
                raise UnusedAttack("You have not attacked this turn. End it anyway?")
            sitting.act(action)
        return sitting.report

    async def undo(self, caller: Caller, ticket: Ticket | None = None) -> Report:
        async with self._seated(caller, ticket) as (sitting, seat):
            _playable(sitting, seat)
            await undo(self._tables, sitting, seat)
        return sitting.report

    async def resign(self, caller: Caller, game_id: int) -> Report:
        async with self._tables.sitting(caller.channel, game_id) as sitting:
            sitting.act(Resign(sitting.table.own_seat(caller.user).colour))
            sitting.replies_in_channel = True
        return sitting.report

    async def draw(self, caller: Caller, *, withdraw: bool) -> Report:
        async with self._seated(caller, None) as (sitting, seat):
            table, sitting.secret, sitting.replies_in_channel = sitting.table, False, True
            sitting.act(OfferDraw(seat.colour, withdraw), "table")
            # Computer players go along with whatever the people agree.
            undecided = [table.seat(colour) for colour in yet_to_agree(table.started())]
            if all(other.computer for other in undecided):
                for computer in undecided:
                    sitting.act(OfferDraw(computer.colour), "table")
        return sitting.report


def check_ticket(seat: Seat, ticket: Ticket | None) -> None:
    if ticket and ticket.colour != seat.colour:
        raise Refusal(f"That button is for {mention(ticket.colour)}. `/turn` opens your own.")
    if ticket and ticket.moves != seat.moves:
        raise Stale("That button is out of date, so nothing was done. This is how things stand.")


def _playable(sitting: Sitting, seat: Seat) -> Game:
    game = sitting.table.running()
    if sitting.table.paused == "moderator":
        raise Refusal("The game is paused. A moderator can go on with `/riskmod resume`.")
    if seat.colour in game.lapsed:
        raise Refusal("Your seat has lapsed. Take it up again with `/risk join`.")
    return game


def _wastes_turn(game: Game, action: Action, *, tapped: bool) -> bool:
    """Nobody types a whole fortifying move by accident, but one can be tapped so."""
    last_move = (
        isinstance(action, Fortify) and game.rules.move_terms(game, action.player).then == "end"
    )
    ending = isinstance(action, EndTurn) or (tapped and last_move)
    return ending and not game.go.attacked and bool(offered(game, action.player, AttackOffer))
