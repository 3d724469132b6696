"""How everybody finished."""

from collections.abc import Mapping

from bot.engine import Game, mention
from bot.service.ratings.results import place_of_side
from bot.service.tables.table import Table


def finishing_order(table: Table, ratings: Mapping[int, tuple[int, int]]) -> list[str]:
    """`ratings` are by user: before the game, and after it."""
    game = table.started()
    if not game.outcome or not game.outcome.winners:
        return []
    places = {p: place_of_side(game, game.rules.allies(game, p)) for p in game.players}
    lines = []
    for player in sorted(game.players, key=places.__getitem__):
        ahead = {game.rules.allies(game, p) for p in places if places[p] < places[player]}
        line = f"`{len(ahead) + 1}` {mention(player)}: {_score(game, player)}"
        if change := ratings.get(table.seat(player).user or 0):
            line += f" · rating {change[1]} ({change[1] - change[0]:+})"
        lines.append(line)
    return lines


def _score(game: Game, player: str) -> str:
    if player in game.out:
        return "out"
    held = game.words.territory(len(game.territories_of(player)))
    return ", ".join(
        [*game.rules.labels(game, player), held, game.words.army(game.armies_of(player))]
    )
