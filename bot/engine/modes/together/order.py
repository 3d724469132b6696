"""Who leads a round that is played together, and who follows."""

from itertools import chain, zip_longest

from bot.engine.core.base import Ledger
from bot.engine.core.state import Game


class RoundState(Ledger, frozen=True, tag="RoundState"):
    leader: str | None = None
    # What has been conquered in this round. It is empty while plans are written.
    taken: tuple[str, ...] = ()


def _living_from(game: Game, seat: int) -> list[str]:
    return [p for p in game.players[seat:] + game.players[:seat] if p not in game.out]


def next_leader(game: Game) -> str:
    last = game.ledger(RoundState).leader
    return _living_from(game, game.players.index(last) + 1 if last else 0)[0]


def order_of_play(game: Game) -> tuple[str, ...]:
    """By seat from the leader. Teams still alternate when a seat between allies is out."""
    leader = game.ledger(RoundState).leader
    sides: dict[tuple[str, ...], list[str]] = {}
    for player in _living_from(game, game.players.index(leader) if leader else 0):
        sides.setdefault(game.rules.allies(game, player), []).append(player)
    return tuple(filter(None, chain.from_iterable(zip_longest(*sides.values()))))
