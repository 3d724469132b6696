"""Fighting one path or making one move, on a board that has changed since it was written."""

from math import inf

from msgspec.structs import replace

from bot.engine.combat.attack import Occupying
from bot.engine.core.base import Refusal
from bot.engine.core.play import Play, check
from bot.engine.core.state import Game
from bot.engine.events import Fought, MoveCutShort, PathEnded
from bot.engine.plans.steps import Advance, Transfer, call_off_if_unlikely, held_out
from bot.engine.turn.manoeuvres import Fortify, reachable
from languages import Phrase, Wording, lazy, local_name, tr
from maps.graph import breadth_first


def fight_path(play: Play, step: Advance) -> bool:
    """Returns whether any dice were rolled."""
    told, legs, reached = len(play.events), [step], 0
    reason: Wording = ""
    try:
        while legs:
            if legs[0].path[1] not in play.rules.passable(play.game, step.player):
                _fight(play, legs[0])
            reached, legs = reached + 1, list(legs[0].onward())
    except Refusal as refusal:
        reason = refusal.reason
    play.emit(PathEnded(step.player, step.path, reached, reason, audience=(step.player,)))
    return any(isinstance(event, Fought) for event in play.events[told:])


def _fight(play: Play, leg: Advance) -> None:
    _check_still_possible(play.game, leg)
    attack = leg.bent(play.game)
    check(play.game, attack)
    call_off_if_unlikely(play.game, attack, leg.threshold)
    attack.carry_out(play)
    if play.game.owners[attack.target] != leg.player:
        raise held_out(attack)
    if isinstance(play.game.decision, Occupying):
        leg.move_in().bent(play.game).carry_out(play)


def _check_still_possible(game: Game, leg: Advance) -> None:
    """The rules would refuse these too, but in words for somebody who can try again."""
    origin, target = leg.path[:2]
    _check_held(game, leg.player, origin)
    if game.armies[origin] <= (leg.keep or 1):
        raise Refusal(
            tr(
                "{origin} had only {armies} by then.",
                origin=local_name(origin),
                armies=game.words.army(game.armies[origin]),
            )
        )
    if game.owners[target] in game.rules.allies(game, leg.player):
        raise Refusal(tr("Your ally had taken {target}.", target=local_name(target)))


def make_move(play: Play, step: Transfer) -> None:
    try:
        move = _what_is_left(play.game, step)
    except Refusal as refusal:
        reason = refusal.reason
    else:
        move.move(play)
        if move.target == step.target:
            return
        reason = _detour(play.game, step, move.target)
    play.emit(MoveCutShort(step.player, step.origin, step.target, reason, audience=(step.player,)))


def _detour(game: Game, step: Transfer, stop: str) -> Phrase:
    if step.target in game.friendly_territories(step.player):
        return lazy("The way was cut, so they went to {stop}.", stop=local_name(stop))
    return lazy(
        "You did not hold {target} by then, so they went to {stop}.",
        target=local_name(step.target),
        stop=local_name(stop),
    )


def _what_is_left(game: Game, step: Transfer) -> Fortify:
    _check_held(game, step.player, step.origin)
    if game.armies[step.origin] <= (step.leave or 1):
        raise Refusal(tr("{origin} had nothing to spare by then.", origin=local_name(step.origin)))
    within_reach = reachable(game, step.origin)
    if step.target not in within_reach:
        steps = dict(breadth_first(step.target, game.board.ways_in.__getitem__))
        own = [name for name in within_reach if game.owners[name] == step.player]
        nearest = min([step.origin, *own], key=lambda name: steps.get(name, inf))
        if nearest == step.origin:
            raise Refusal(
                tr("The way was cut, and they could get no nearer.")
                if step.target in game.friendly_territories(step.player)
                else tr(
                    "You did not hold {target} by then, and they could get no nearer.",
                    target=local_name(step.target),
                )
            )
        step = replace(step, target=nearest)
    move = step.bent(game)
    check(game, move)
    return move


def _check_held(game: Game, player: str, origin: str) -> None:
    if game.owners[origin] != player:
        raise Refusal(tr("You did not hold {origin} by then.", origin=local_name(origin)))
