"""Making one fortifying move, on a board that has changed since it was written."""

from math import inf

from msgspec.structs import replace

from bot.engine.core.play import Play, check
from bot.engine.core.refusal import Refusal
from bot.engine.core.state import Game
from bot.engine.events import MoveCutShort
from bot.engine.plans.steps import Transfer
from bot.engine.turn.fortify import Fortify
from bot.engine.turn.manoeuvres import reachable
from maps.graph import breadth_first


def make_move(play: Play, step: Transfer) -> None:
    try:
        move = _what_is_left(play.game, step)
    except Refusal as refusal:
        reason = str(refusal)
    else:
        move.move(play)
        if move.target == step.target:
            return
        reason = f"{_obstacle(play.game, step)}, so they went to {move.target}."
    play.emit(MoveCutShort(step.player, step.origin, step.target, reason, audience=(step.player,)))


def _obstacle(game: Game, step: Transfer) -> str:
    is_friendly = step.target in game.friendly_territories(step.player)
    return "The way was cut" if is_friendly else f"You did not hold {step.target} by then"


def _what_is_left(game: Game, step: Transfer) -> Fortify:
    if game.owners[step.origin] != step.player:
        raise Refusal(f"You did not hold {step.origin} by then.")
    if game.armies[step.origin] <= (step.leave or 1):
        raise Refusal(f"{step.origin} had nothing to spare by then.")
    within_reach = reachable(game, step.origin)
    if step.target not in within_reach:
        steps = dict(breadth_first(step.target, game.board.ways_in.__getitem__))
        own = [name for name in within_reach if game.owners[name] == step.player]
        nearest = min([step.origin, *own], key=lambda name: steps.get(name, inf))
        if nearest == step.origin:
            raise Refusal(f"{_obstacle(game, step)}, and they could get no nearer.")
        step = replace(step, target=nearest)
    move = step.bent(game)
    check(game, move)
    return move
