"""Saying that one is ready, and taking that back."""

from functools import partial

from bot.engine import AttackOffer, Game, view
from bot.engine.events import PlansPlayed
from bot.engine.plans.handing_in import HandIn, planned
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance, PlaceSafely, Transfer
from bot.features.plans.planning import PlanChanged, Planning, withdraw
from bot.features.turn.playing import NeedsConfirming, require_playable
from bot.orders.ranking import offered
from bot.tables import Caller, Entry, Report, Seat, Table
from bot.tables.change import play_one
from bot.tables.costs import playing_cost
from bot.ui.routes import MoveToken
from languages import tr


def plays_a_round(entry: Entry) -> bool:
    return any(isinstance(event, PlansPlayed) for event in entry.events)


async def hand_in(
    planning: Planning, caller: Caller, token: MoveToken | None = None, *, sure: bool = False
) -> Report:
    """The last plan to come in has the round played, in the same change."""
    async with planning.drafting(caller, token) as (change, seat):
        game = require_playable(change, seat)
        if seat.colour not in game.waiting_for:
            raise PlanChanged(tr("You are ready already."))
        if not sure:
            _check_for_attacks(view(game, seat.colour), seat)
        work = partial(play_one, game, change.dice(), HandIn(seat.colour, planned(seat.plan)))
        cost = playing_cost(game, game.living) if len(game.waiting_for) == 1 else 0
        change.record(seat.colour, await change.work_out(work, cost))
    return change.report


async def take_back(planning: Planning, caller: Caller, token: MoveToken | None = None) -> Table:
    async with planning.drafting(caller, token) as (change, seat):
        withdraw(change, seat)
    return change.table


def _check_for_attacks(seen: Game, seat: Seat) -> None:
    """Ask about a plan with no attack. It names the round: `/end` may have meant the last."""
    if not seat.plan:
        raise NeedsConfirming(
            tr(
                "Your plan for round {round} is empty, so you would only place by standing "
                "orders. Are you ready all the same?",
                round=seen.round,
            )
        )
    if not any(isinstance(step, Advance) for step in seat.plan):
        steps = [step for step in seat.plan if not isinstance(step, Transfer)]
        placed = preview(seen, seat.colour, (*steps, PlaceSafely(seat.colour)))
        if offered(placed.game, seat.colour, AttackOffer):
            raise NeedsConfirming(
                tr(
                    "Your plan for round {round} has no attack. Are you ready all the same?",
                    round=seen.round,
                )
            )
