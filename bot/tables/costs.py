"""What work on a game costs, for `run_work`. Each figure is the most that is still quick."""

from collections.abc import Iterable

from bot.engine import Game
from bot.engine.combat.odds import ODDS_LIMIT
from bot.orders.odds_query import OddsQuery
from bot.runtime.work import INSTANT, QUICK

_STACK = 5000
# A battle's odds take time as the square of its length.
_BATTLE = 200**2
# A path's odds take time as the stack, times the armies that it can get through.
_PATH = 150**2
_TERRITORIES = 64
_LOG_BYTES = 200_000


def fighting_cost(game: Game) -> float:
    return QUICK * max(game.armies.values()) / _STACK


def odds_cost(queries: Iterable[OddsQuery]) -> float:
    return max(INSTANT, QUICK * sum(_length(query) ** 2 for query in queries) / _BATTLE)


def _length(query: OddsQuery) -> int:
    sides = query.attackers, query.defenders + sum(armies for _, armies in query.onward)
    if max(sides) > ODDS_LIMIT or not query.defenders:
        return 0
    # Where the slain rise, even a few defenders can outlast every attacker.
    return query.attackers if query.terms.slain_join else min(sides)


def planning_cost(game: Game, player: str) -> float:
    """The cost of the odds down the player's longest path."""
    own = max((game.armies[name] for name in game.territories_of(player)), default=0)
    others = sum(armies for name, armies in game.armies.items() if game.owners[name] != player)
    return max(INSTANT, QUICK * own * min(own, others) / _PATH)


def playing_cost(game: Game, players: Iterable[str]) -> float:
    """The cost of playing these players' plans, where each battle's odds precede its dice."""
    return max(fighting_cost(game), *(planning_cost(game, player) for player in players))


def board_cost(territories: int) -> float:
    """The cost of work that goes over a whole board: a computer's turn, or a picture."""
    return max(INSTANT, QUICK * territories / _TERRITORIES)


def reading_cost(records: Iterable[bytes]) -> float:
    return max(INSTANT, QUICK * sum(map(len, records)) / _LOG_BYTES)
