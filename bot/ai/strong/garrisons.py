"""Where the strong player keeps the armies that are not attacking."""

from functools import cached_property

from bot.ai.strong.worth import Worth
from bot.engine import Fortify, MoveOffer, reachable

# A border is given no more than this many armies for each army of its region's bonus.
_GUARD_PER_BONUS = 2.0
_GOAL_GUARD = 6
_PIECE = 8


class Garrisons:
    def __init__(self, worth: Worth) -> None:
        self.worth = worth
        self.me = worth.me

    @cached_property
    def doomed(self) -> set[str]:
        """Where a side without a player is about to strike. More armies would only feed it."""
        return {threat.target for threat in self.me.rules.threats(self.me.game)}

    def garrison(self, name: str) -> int:
        """The armies that should stay in a territory. It does not depend on where ours stand."""
        me, worth = self.me, self.worth
        region = me.game.board.region_of.get(name, "")
        most = _GOAL_GUARD * (name in worth.goals and not me.with_pieces)
        if worth.holders.get(region) == me.player:
            most += round(me.game.board.regions[region].bonus * _GUARD_PER_BONUS)
        if not most:
            return 1
        beside = [me.armies[n] for n in me.neighbours[name] if me.owners[n] in worth.rivals]
        # A neighbour will have its reinforcements too.
        return min(max(beside) + 3, most) if beside else 1

    def shortfall(self, name: str) -> int:
        return 0 if name in self.doomed else max(self.garrison(name) - self.me.armies[name], 0)

    def standing(self, name: str) -> tuple[bool, int, bool, float]:
        """Ranks territories by how good a place they are for the main force."""
        me = self.me
        steps = me.steps_to_front.get(name, len(me.owners))
        own = me.owners[name] == me.player
        return name not in self.doomed, -steps, own, me.armies[name] + self.opening(name)

    def opening(self, name: str) -> float:
        """How much there is to gain from a territory, whatever stands in it."""
        me, worth = self.me, self.worth
        beside = me.targets(name)
        home = any(t in worth.missing[region] for region in worth.next_regions[:1] for t in beside)
        return 5 * home + _PIECE * (name in me.with_pieces) + min(len(beside), 3)

    def best_move(self, moves: list[MoveOffer]) -> Fortify | None:
        """Each move fills a garrison, nears the front or joins a better stack, so they run out."""
        me, best, most_use = self.me, None, 0.0
        for move in sorted(moves, key=lambda move: -move.most):
            origin = move.origin
            spare = me.armies[origin] - self.garrison(origin)
            if spare < 1 or 2 * spare <= most_use:
                continue
            # Threats follow the armies, so with moves to spare a player could flee for ever.
            fleeing = origin in self.doomed and move.ends_turn
            within_reach = reachable(me.game, origin)
            options = [(2.0, name, min(self.shortfall(name), spare)) for name in within_reach]
            base = max(within_reach, key=self.standing)
            is_better = self.standing(base)[1:] > self.standing(origin)[1:]
            if is_better or (fleeing and base not in self.doomed):
                idle = fleeing or not me.targets(origin)
                options.append((1.5 if idle else 0.5, base, spare))
            for use, target, armies in options:
                if use * armies > most_use:
                    best, most_use = Fortify(me.player, origin, target, armies), use * armies
        return best
