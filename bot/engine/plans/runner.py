"""Playing a plan, until it is done or has to stop."""

from msgspec import Struct

from bot.engine.api import apply, view
from bot.engine.combat.attack import Attack, Occupying
from bot.engine.core.base import Action, Event, Refusal
from bot.engine.core.dice import Dice
from bot.engine.core.state import Game
from bot.engine.events import Halted
from bot.engine.plans.set_up import next_in_set_up
from bot.engine.plans.steps import (
    Advance,
    Steps,
    bent,
    call_off_if_unlikely,
    held_out,
    is_passed_over,
)
from bot.engine.turn.manoeuvres import EndTurn, Manoeuvring
from languages import Wording


class Run(Struct):
    game: Game
    # The steps that have not been played.
    left: Steps
    # The plain moves that were made, and what came of them.
    actions: list[Action] = []
    events: list[Event] = []
    # Why it stopped early, for its writer alone.
    stopped: Wording | None = None
    # Why each path that is marked `or go on` failed.
    setbacks: list[str] = []


def run_plan(game: Game, player: str, steps: Steps, dice: Dice) -> Run:
    """Plays no further than the player's present go."""
    run = Run(game, steps)
    play_next = _play_step if game.round else _play_in_set_up
    try:
        while run.left and run.game.go.number == game.go.number and player in run.game.waiting_for:
            play_next(run, player, dice)
    except Refusal as refusal:
        run.stopped = refusal.reason
    return run


def _make(run: Run, action: Action, dice: Dice) -> None:
    run.game, events = apply(run.game, action, dice)
    run.actions.append(action)
    run.events += events
    for event in events:
        if isinstance(event, Halted):
            raise Refusal(event.reason)


def _play_in_set_up(run: Run, player: str, dice: Dice) -> None:
    action, run.left = next_in_set_up(view(run.game, player), player, run.left)
    if action:
        _make(run, action, dice)


def _play_step(run: Run, player: str, dice: Dice) -> None:
    # By the view, so that no refusal can give anything away.
    seen, step, rest = view(run.game, player), run.left[0], run.left[1:]
    try:
        action = bent(seen, step)
    except Refusal as refusal:
        if is_passed_over(step, refusal):
            run.left, run.setbacks = rest, [*run.setbacks, str(refusal)]
            return
        is_spoilt = run.setbacks and isinstance(seen.decision, Manoeuvring)
        if not is_spoilt or isinstance(step, EndTurn):
            raise
        run.left = rest
        return
    if not isinstance(step, Advance):
        if action:
            _make(run, action, dice)
        run.left = rest
        return
    assert isinstance(action, Attack)
    try:
        call_off_if_unlikely(seen, action, step.threshold)
        _make(run, action, dice)
        if run.game.owners[action.target] != player:
            run.left = rest
            raise held_out(action)
    except Refusal as setback:
        if not step.go_on:
            raise
        run.left, run.setbacks = rest, [*run.setbacks, str(setback)]
        return
    if isinstance(run.game.decision, Occupying):
        _make(run, step.move_in().bent(run.game), dice)
    run.left = (*step.onward(), *rest)
