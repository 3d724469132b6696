"""What a player does in a running game."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.engine import Action, AttackOffer, EndTurn, Fortify, Game, Refusal, mention, view
from bot.engine.api import moves_are_secret
from bot.features.turn.extensions import mode_of
from bot.features.turn.prompts import way_out_of_pause
from bot.features.turn.undo import undo
from bot.orders.breaches import confirmed, read_despite_truces
from bot.orders.drawing_attacks import what_it_draws
from bot.orders.parsing.reading import read_order
from bot.orders.ranking import offered
from bot.orders.verb import Verb
from bot.runtime.work import QUICK
from bot.tables import Caller, Report, Seat, TableChange, TableStore
from bot.tables.change import play_one
from bot.tables.clocks.deadlines import resume
from bot.tables.costs import fighting_cost
from bot.tables.table import Draft
from bot.ui.routes import MoveToken, Stale
from languages import tr


class NeedsConfirming(Refusal):
    """The order may be a slip that ends the turn, and the player has not said that it is meant."""


class GoesInThePlan(Refusal):
    """The game is collecting plans, so an order is a step of one."""

    def __init__(self) -> None:
        super().__init__(tr("This round is played from plans. `/turn` opens yours."))


@dataclass
class Playing:
    tables: TableStore

    @asynccontextmanager
    async def seated(
        self, caller: Caller, token: MoveToken | None
    ) -> AsyncIterator[tuple[TableChange, Seat]]:
        async with self.tables.change_for(caller) as change:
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
            change.replies_in_channel = not (token or caller.is_elsewhere or change.secret)
            yield change, seat

    async def order(
        self,
        caller: Caller,
        verb: Verb,
        text: str,
        token: MoveToken | None = None,
        sure: bool = False,
        on_long_work: Callable[[bool], Awaitable[None]] | None = None,
        breaking: Collection[str] = (),
    ) -> Report:
        """Carry out an order. If it will take a while, `on_long_work` hears if it is public.

        `breaking` has the keys of a Breach that the player has confirmed.
        """
        async with self.seated(caller, token) as (change, seat):
            game = _require_live_play(change, seat)
            seen = view(game, seat.colour)
            read = partial(read_order, verb, text, player=seat.colour)
            meant = read_despite_truces(read, seen, seat.colour)
            (action,) = confirmed(seen, seat.colour, (meant,), breaking)
            if not sure:
                _check_for_slips(seen, action, tapped=token is not None)
            if (cost := fighting_cost(game)) > QUICK and on_long_work:
                await on_long_work(change.replies_in_channel)
            work = partial(play_one, game, change.dice(), action)
            change.record(seat.colour, await change.work_out(work, cost))
            if seat.draft and seat.draft.stopped:
                # The reason has been read, and acted on.
                seat.draft = Draft.of(seat.plan) if seat.plan else None
        return change.report

    async def undo(self, caller: Caller, token: MoveToken | None = None) -> Report:
        async with self.seated(caller, token) as (change, seat):
            _require_live_play(change, seat)
            await undo(self.tables.history(change.table), change, seat)
        return change.report


def check_owner(seat: Seat, token: MoveToken | None) -> None:
    if token and token.colour != seat.colour:
        raise Refusal(
            tr("That button is for {player}. `/turn` opens your own.", player=mention(token.colour))
        )


def check_not_lapsed(game: Game, seat: Seat) -> None:
    if seat.colour in game.lapsed:
        raise Refusal(tr("Your seat has lapsed. Take it up again with `/risk join`."))


def check_token(seat: Seat, token: MoveToken | None) -> None:
    check_owner(seat, token)
    if token and token.moves != seat.moves:
        raise Stale(
            tr("That button is out of date, so nothing was done. This is how things stand.")
        )


def require_playable(change: TableChange, seat: Seat) -> Game:
    game = change.table.running()
    if change.table.play_is_paused:
        raise Refusal(
            tr(
                "The game is paused. {way_out_of_pause}",
                way_out_of_pause=way_out_of_pause(change.table),
            )
        )
    check_not_lapsed(game, seat)
    return game


def _require_live_play(change: TableChange, seat: Seat) -> Game:
    if not mode_of(change.table.running()).is_live:
        raise GoesInThePlan
    return require_playable(change, seat)


def _check_for_slips(game: Game, action: Action, *, tapped: bool) -> None:
    drawn = what_it_draws(game, action, moves_only=True) if tapped else []
    if _wastes_turn(game, action, tapped=tapped):
        raise NeedsConfirming(
            " ".join([*drawn, tr("You have not attacked this turn. End it anyway?")])
        )
    if drawn:
        raise NeedsConfirming(" ".join([*drawn, tr("Move all the same?")]))


def _wastes_turn(game: Game, action: Action, *, tapped: bool) -> bool:
    """Whether it ends a turn with no attack. A fortifying move is a slip only if tapped."""
    last_move = (
        isinstance(action, Fortify) and game.rules.move_terms(game, action.player).then == "end"
    )
    ending = isinstance(action, EndTurn) or (tapped and last_move)
    return ending and not game.go.attacked and bool(offered(game, action.player, AttackOffer))
