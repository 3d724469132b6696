"""Where the strong player keeps the armies that are not attacking."""

from functools import cached_property

from bot.ai.worth import Worth
from bot.engine import Fortify, MoveOffer, reachable

# A border is given no more than this many armies for each army of its region's bonus.
_GUARD_PER_BONUS = 2.0
_GOAL_GUARD = 6
_PIECE = 8


class Posts:
    def __init__(self, worth: Worth) -> None:
        self.worth = worth
        self.seat = worth.seat

    @cached_property
    def doomed(self) -> set[str]:
        """Where a side without a player is about to strike. More armies would only feed it."""
        return {threat.target for threat in self.seat.rules.threats(self.seat.game)}

    def garrison(self, name: str) -> int:
        """The armies that should stay in a territory. It does not depend on where ours stand."""
        seat, worth = self.seat, self.worth
        region = seat.game.board.region_of.get(name, "")
        most = _GOAL_GUARD * (name in worth.goals and not seat.with_pieces)
        if worth.holders.get(region) == seat.player:
            most += round(seat.game.board.regions[region].bonus * _GUARD_PER_BONUS)
        if not most:
            return 1
        beside = [seat.armies[n] for n in seat.neighbours[name] if seat.owners[n] in worth.rivals]
        # A neighbour will have its reinforcements too.
        return min(max(beside) + 3, most) if beside else 1

    def shortfall(self, name: str) -> int:
        return 0 if name in self.doomed else max(self.garrison(name) - self.seat.armies[name], 0)

    def standing(self, name: str) -> tuple[bool, int, bool, float]:
        """Orders territories by how good a place they are for the main force."""
        seat = self.seat
        steps = seat.steps_to_front.get(name, len(seat.owners))
        own = seat.owners[name] == seat.player
        return name not in self.doomed, -steps, own, seat.armies[name] + self.opening(name)

    def opening(self, name: str) -> float:
        """How much there is to gain from a territory, whatever stands in it."""
        seat, worth = self.seat, self.worth
        beside = seat.targets(name)
        home = any(t in worth.missing[region] for region in worth.next_regions[:1] for t in beside)
        return 5 * home + _PIECE * (name in seat.with_pieces) + min(len(beside), 3)

    def best_move(self, moves: list[MoveOffer]) -> Fortify | None:
        """Each move fills a garrison, nears the front or joins a better stack, so they run out."""
        seat, best, most_use = self.seat, None, 0.0
        for move in sorted(moves, key=lambda move: -move.most):
            origin = move.origin
            spare = seat.armies[origin] - self.garrison(origin)
            if spare < 1 or 2 * spare <= most_use:
                continue
            # Threats follow the armies, so with moves to spare a player could flee for ever.
            fleeing = origin in self.doomed and move.ends_turn
            within_reach = reachable(seat.game, origin)
            options = [(2.0, name, min(self.shortfall(name), spare)) for name in within_reach]
            post = max(within_reach, key=self.standing)
            if self._is_better(post, origin) or (fleeing and post not in self.doomed):
                idle = fleeing or not seat.targets(origin)
                options.append((1.5 if idle else 0.5, post, spare))
            for use, target, armies in options:
                if use * armies > most_use:
                    best, most_use = Fortify(seat.player, origin, target, armies), use * armies
        return best

    def _is_better(self, post: str, origin: str) -> bool:
        return self.standing(post)[1:] > self.standing(origin)[1:]
