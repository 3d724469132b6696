"""What forces that belong to no player are about to destroy, by the rules' own forecast."""

from collections import Counter
from functools import cache

from bot.ai.expert.position import Position, SearchContext
from bot.engine import Game, March, Terms, blitz_odds

# Beyond this, more armies on either side hardly change a march's chance.
_DECISIVE = 7
# How much of the danger is left for a player who has a turn before the round ends.
_WITH_WARNING = 0.3


def hazards(context: SearchContext, position: Position) -> dict[int, float]:
    """The chance that each territory falls when the round ends."""
    if not context.has_hazards:
        return {}
    key = (*position.owners, *map(round, position.armies))
    if key not in position.hazards:
        position.hazards[key] = _falls(context, context.game_at(position))
    return position.hazards[key]


def _falls(context: SearchContext, game: Game) -> dict[int, float]:
    falls: dict[int, float] = {}
    later = game.players[game.players.index(context.player) + 1 :]
    for march in context.rules.forecast(game):
        for name, chance in _conquests(game, march).items():
            place = context.board.number[name]
            chance *= _WITH_WARNING if game.owners[name] in later else 1
            falls[place] = 1 - (1 - falls.get(place, 0)) * (1 - chance)
    return falls


def _conquests(game: Game, march: March) -> dict[str, float]:
    start = march.steps[0][0].origin
    chances, forces = {start: 1.0}, {start: game.armies[start]}
    for step in march.steps:
        ways = Counter(move.origin for move in step)
        for move in step:
            force, held = forces[move.origin], game.armies[move.target]
            chance = chances[move.origin] / ways[move.origin]
            if march.terms:
                chance *= _overruns(march.terms, min(force, _DECISIVE), min(held, _DECISIVE))
                force += held * (march.terms.slain_join == "attacker")
            chances[move.target] = min(chances.get(move.target, 0) + chance, 1)
            forces[move.target] = force
    del chances[start]
    return chances


@cache
def _overruns(terms: Terms, attackers: int, defenders: int) -> float:
    return blitz_odds(terms, max(attackers, 1), max(defenders, 1)).win
