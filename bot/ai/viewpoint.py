"""The board from one player's seat."""

from functools import cache, cached_property

from bot.ai.strong.battles import Toll, toll
from bot.engine import UNKNOWN, Battle, Game, Terms, open_targets
from maps.graph import breadth_first

_ARMIES_IN_FOG = 2


class Viewpoint:
    def __init__(self, game: Game, player: str) -> None:
        self.game = game
        self.player = player
        self.rules = game.rules
        self.owners = game.owners
        self.armies = game.armies
        self.neighbours = game.board.neighbours
        self.allies = game.rules.allies(game, player)
        self.own = game.territories_of(player)
        self.spared = game.rules.best_spared(game, player)
        self.targets = cache(self._targets)
        self.toll = cache(self._toll)

    def _targets(self, origin: str) -> list[str]:
        """The territories that could be attacked from this one, with dead ends last."""
        targets = [t for t in open_targets(self.game, self.player, origin) if t not in self.spared]
        return sorted(targets, key=lambda name: -len(self.neighbours[name]))

    def own_beside(self, name: str) -> list[str]:
        return [other for other in self.neighbours[name] if self.owners[other] == self.player]

    def defenders(self, name: str) -> int:
        return _ARMIES_IN_FOG if self.owners[name] == UNKNOWN else self.armies[name]

    def _toll(self, origin: str, target: str) -> Toll:
        """What the target would cost the stack that now stands in the origin."""
        return toll(self.terms(origin, target), self.defenders(target))

    def terms(self, origin: str, target: str) -> Terms:
        pieces = self.rules.pieces(self.game, origin)
        return self.rules.battle_terms(self.game, Battle(self.player, origin, target, pieces))

    @cached_property
    def spare_armies(self) -> int:
        """All but the one that must stay in each territory."""
        return sum([self.armies[name] for name in self.own]) - len(self.own)

    @cached_property
    def goals(self) -> tuple[str, ...]:
        return self.rules.goals(self.game, self.player)

    @cached_property
    def with_pieces(self) -> list[str]:
        """The player's territories in which a piece stands."""
        return [name for name in self.own if self.rules.pieces(self.game, name)]

    @cached_property
    def steps_to_front(self) -> dict[str, int]:
        """How far each friendly territory is from one that can attack, if it can get there."""
        friendly = self.game.friendly_territories(self.player)
        front, foreign = list(filter(self.targets, friendly)), self.owners.keys() - friendly
        return dict(breadth_first(front, self.game.board.ways_in.__getitem__, foreign))
