"""Fighting one path, on a board that has changed since it was written."""

from bot.engine.combat.attack import Occupying
from bot.engine.core.play import Play, check
from bot.engine.core.refusal import Refusal
from bot.engine.core.state import Game
from bot.engine.events import Fought, PathEnded
from bot.engine.plans.steps import Advance, call_off_if_unlikely, held_out


def fight_path(play: Play, step: Advance) -> bool:
    """Returns whether any dice were rolled."""
    told, legs, reached, reason = len(play.events), [step], 0, ""
    try:
        while legs:
            if legs[0].path[1] not in play.rules.passable(play.game, step.player):
                _fight(play, legs[0])
            reached, legs = reached + 1, list(legs[0].onward())
    except Refusal as refusal:
        reason = str(refusal)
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
    if game.owners[origin] != leg.player:
        raise Refusal(f"You did not hold {origin} by then.")
    if game.armies[origin] <= (leg.keep or 1):
        raise Refusal(f"{origin} had only {game.words.army(game.armies[origin])} by then.")
    if game.owners[target] in game.rules.allies(game, leg.player):
        raise Refusal(f"Your ally had taken {target}.")
