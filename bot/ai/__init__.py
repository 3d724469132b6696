"""Computer players. They keep nothing between moves, and know only what a player would."""

from bot.ai.expert.player import ExpertPlayer
from bot.ai.player import ComputerPlayer
from bot.ai.simple import SimplePlayer
from bot.ai.strong.player import StrongPlayer
from bot.engine import Action, Game, Refusal
from languages import listed

_PLAYERS: dict[str, type[ComputerPlayer]] = {
    "simple": SimplePlayer,
    "strong": StrongPlayer,
    "expert": ExpertPlayer,
}
LEVELS = tuple(_PLAYERS)


def choose(seen: Game, player: str, level: str) -> Action:
    """The player's next move, given `view(game, player)`. The same view gives the same move."""
    if level not in _PLAYERS:
        raise Refusal(f"A computer player is {listed((f'`{name}`' for name in LEVELS), 'or')}.")
    return _PLAYERS[level](seen, player).move()
