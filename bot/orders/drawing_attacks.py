"""Whether an order would draw a force that moves by itself towards the player's armies."""

from bot.engine import Action, Attack, Campaign, Game, Refusal, check
from bot.engine.events import Moved
from bot.engine.plans.preview import start_of_turn
from languages import local_names, tr


def what_it_draws(seen: Game, action: Action, *, moves_only: bool = False) -> list[str]:
    """Nothing is said of an order that rolls dice, because its result is not known."""
    if isinstance(action, Attack | Campaign) or seen.go.player != action.player:
        return []
    if not (before := _targets(seen)):
        return []
    play = start_of_turn(seen, action.player)
    try:
        check(play.game, action)
    except Refusal:
        return []
    action.carry_out(play)
    is_move = any(isinstance(event, Moved) for event in play.events)
    if any(event.throws() for event in play.events) or (moves_only and not is_move):
        return []
    grown = [
        n for n in play.game.territories_of(action.player) if play.game.armies[n] > seen.armies[n]
    ]
    return [
        tr("That draws {force} towards {drawn}.", force=force, drawn=local_names(drawn))
        for force, targets in _targets(play.game).items()
        if (drawn := [n for n in grown if n in targets and n not in before.get(force, ())])
    ]


def _targets(game: Game) -> dict[str, set[str]]:
    return {
        march.name: {move.target for move in march.moves} for march in game.rules.forecast(game)
    }
