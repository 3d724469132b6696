"""What a player does in a running game."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from msgspec import Struct

from bot.engine import Action, AttackOffer, EndTurn, Fortify, Game, Refusal, Resign, check, view
from bot.engine.api import moves_are_secret
from bot.engine.core.words import mention
from bot.engine.plans.handing_in import collecting
from bot.engine.turn.endings import ClaimWin, OfferDraw, must_answer_draw, yet_to_agree
from bot.orders.drawing_attacks import what_it_draws
from bot.orders.parsing.reading import read_order
from bot.orders.ranking import offered
from bot.orders.verb import Verb
from bot.service.clocks.deadlines import resume
from bot.service.clocks.lapsed_seats import win_claimable_at
from bot.service.heavy.pool import run_heavy
from bot.service.tables.change import Report, TableChange
from bot.service.tables.draft import Draft
from bot.service.tables.played import has_huge_stacks, play_one
from bot.service.tables.store import TableStore
from bot.service.tables.table import Caller, Seat, Table
from bot.service.undo import undo

T = TypeVar("T")


class MoveToken(Struct, frozen=True):
    """What a button was made for. It works once, and only for that seat's player."""

    game_id: int
    colour: str
    moves: int


class Stale(Refusal):
    """A button from before the player's last move."""


class NeedsConfirming(Refusal):
    """The order may be a slip that ends the turn, and the player has not said that it is meant."""


class GoesInThePlan(Refusal):
    """The game is collecting plans, so an order is a step of one."""

    def __init__(self) -> None:
        super().__init__("This round is played from plans. `/turn` opens yours.")


class Playing:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables

    @asynccontextmanager
    async def seated(
        self, caller: Caller, token: MoveToken | None
    ) -> AsyncIterator[tuple[TableChange, Seat]]:
        game_id = token.game_id if token else None
        async with self._tables.change_for(caller, game_id) as change:
            table = change.table
            game, seat = table.running(), table.own_seat(caller.user)
            check_token(seat, token)
            # A tap in a DM knows no server and no nickname, and says nothing of the channel.
            if caller.guild:
                seat.give_to(caller)
                table.guild = caller.guild
                if table.paused == "unreachable" and caller.channel_is_usable:
                    resume(change)
            change.secret = moves_are_secret(game)
            change.replies_in_channel = token is None and not change.secret
            yield change, seat

    async def order(
        self,
        caller: Caller,
        verb: Verb,
        text: str,
        token: MoveToken | None = None,
        sure: bool = False,
        on_long_work: Callable[[bool], Awaitable[None]] | None = None,
    ) -> Report:
        """`on_long_work` is told, of a legal order that will take a while, whether it is public."""
        async with self.seated(caller, token) as (change, seat):
            game = _require_live_play(change, seat)
            seen = view(game, seat.colour)
            action = read_order(verb, text, seen, seat.colour)
            if not sure:
                _check_for_slips(seen, action, tapped=token is not None)
            if has_huge_stacks(game):
                if on_long_work:
                    await on_long_work(change.replies_in_channel)
                work = partial(play_one, game, change.dice(), action)
                change.record(seat.colour, await fought_elsewhere(change.table, work))
            else:
                change.act(action)
            if seat.draft and seat.draft.stopped:
                # The reason has been read, and acted on.
                seat.draft = Draft.of(seat.plan) if seat.plan else None
        return change.report

    async def undo(self, caller: Caller, token: MoveToken | None = None) -> Report:
        async with self.seated(caller, token) as (change, seat):
            _require_live_play(change, seat)
            await undo(self._tables, change, seat)
        return change.report

    async def resign(self, caller: Caller, game_id: int) -> Report:
        async with self._tables.change_for(caller, game_id) as change:
            change.act(Resign(change.table.own_seat(caller.user).colour))
            change.replies_in_channel = True
        return change.report

    async def draw(self, caller: Caller, *, withdraw: bool) -> Report:
        async with self.seated(caller, None) as (change, seat):
            change.secret, change.replies_in_channel = False, True
            if withdraw:
                change.act(OfferDraw(seat.colour, withdraw=True), "table")
            else:
                _offer_draw(change, seat)
        return change.report

    async def agree_to_draw(self, caller: Caller, game_id: int) -> Report:
        """A button never makes a new offer, however late it is tapped."""
        async with self._tables.change_for(caller, game_id) as change:
            _offer_draw(change, seat_asked_to_draw(change.table, caller.user))
            change.replies_in_channel = caller.guild is not None
        return change.report

    async def claim_win(self, caller: Caller, game_id: int | None = None) -> Report:
        async with self._tables.change_for(caller, game_id) as change:
            change.table.running()
            seat = change.table.own_seat(caller.user)
            check(require_playable(change, seat), ClaimWin(seat.colour))
            moment = win_claimable_at(change)
            if not change.table.win_claimable and (moment is None or moment > change.now):
                raise Refusal(
                    "Your rivals get one turn's time to come back. You are told when it is up."
                )
            change.act(ClaimWin(seat.colour), "table")
            change.replies_in_channel = caller.guild is not None
        return change.report


async def fought_elsewhere(table: Table, work: Callable[[], T]) -> T:
    return await run_heavy(table.channel, work, game=table.game_name, lane="moves")


def seat_asked_to_draw(table: Table, user: int) -> Seat:
    game, seat = table.running(), table.own_seat(user)
    if not must_answer_draw(game, seat.colour):
        raise Refusal("No offer of a draw is waiting for your answer. `/draw` makes one.")
    return seat


def _offer_draw(change: TableChange, seat: Seat) -> None:
    table = change.table
    require_playable(change, seat)
    change.act(OfferDraw(seat.colour), "table")
    # Computer players go along with whatever the people agree.
    undecided = [table.seat(colour) for colour in yet_to_agree(table.started())]
    if all(other.computer for other in undecided):
        for computer in undecided:
            change.act(OfferDraw(computer.colour), "table")


def check_owner(seat: Seat, token: MoveToken | None) -> None:
    if token and token.colour != seat.colour:
        raise Refusal(f"That button is for {mention(token.colour)}. `/turn` opens your own.")


def check_not_lapsed(game: Game, seat: Seat) -> None:
    if seat.colour in game.lapsed:
        raise Refusal("Your seat has lapsed. Take it up again with `/risk join`.")


def check_token(seat: Seat, token: MoveToken | None) -> None:
    check_owner(seat, token)
    if token and token.moves != seat.moves:
        raise Stale("That button is out of date, so nothing was done. This is how things stand.")


def require_playable(change: TableChange, seat: Seat) -> Game:
    game = change.table.running()
    if change.table.paused == "moderator":
        raise Refusal("The game is paused. A moderator can go on with `/riskmod resume`.")
    check_not_lapsed(game, seat)
    return game


def _require_live_play(change: TableChange, seat: Seat) -> Game:
    if collecting(change.table.running()):
        raise GoesInThePlan
    return require_playable(change, seat)


def _check_for_slips(game: Game, action: Action, *, tapped: bool) -> None:
    drawn = what_it_draws(game, action, moves_only=True) if tapped else []
    if _wastes_turn(game, action, tapped=tapped):
        raise NeedsConfirming(" ".join([*drawn, "You have not attacked this turn. End it anyway?"]))
    if drawn:
        raise NeedsConfirming(" ".join([*drawn, "Move all the same?"]))


def _wastes_turn(game: Game, action: Action, *, tapped: bool) -> bool:
    """Nobody types a whole fortifying move by accident, but one can be tapped so."""
    last_move = (
        isinstance(action, Fortify) and game.rules.move_terms(game, action.player).then == "end"
    )
    ending = isinstance(action, EndTurn) or (tapped and last_move)
    return ending and not game.go.attacked and bool(offered(game, action.player, AttackOffer))
