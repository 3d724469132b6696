"""The simple player: pile up where the enemy is weakest, and attack while ahead."""

from collections import Counter

from bot.ai.free_moves import gather_and_attack, moves_are_free, spread_out
from bot.ai.mopping_up import divide, share_among_pockets, sweep
from bot.ai.player import ComputerPlayer
from bot.engine import (
    Action,
    Attack,
    AttackOffer,
    ClaimOffer,
    Fortify,
    MoveOffer,
    OccupyOffer,
    PlaceOffer,
    TradeOffer,
    reachable,
)

# Where moves are free, an attack takes this many spare armies for each defender.
_LEAD_WANTED = 2
# A piece counts for this many armies.
_PIECE = 4
# On a big board, single stacks can chase each other for ever. After this many rounds they divide.
_PATIENCE = 90


class SimplePlayer(ComputerPlayer):
    def claim(self, offer: ClaimOffer) -> str:
        seat = self.seat

        def own_neighbours(name: str) -> int:
            return sum(seat.owners[other] == seat.player for other in seat.neighbours[name])

        return (min if offer.neutral else max)(offer.territories, key=own_neighbours)

    def wants_to_trade(self, offer: TradeOffer) -> bool:
        return True

    def place(self, offer: PlaceOffer) -> dict[str, int]:
        seat = self.seat
        if offer.neutral:
            return {min(offer.territories, key=self._own_armies_beside): offer.armies}
        front = [name for name in offer.territories if seat.targets(name)]
        own_front = [name for name in front if seat.owners[name] == seat.player]
        shares: Counter[str] = Counter()
        if self._mops_up and offer.divisible:
            shares = share_among_pockets(seat, offer.armies)
        best = max(own_front or front or offer.territories, key=self._lead)
        shares[best] += offer.armies - shares.total()
        return +shares

    def occupy(self, offer: OccupyOffer) -> int:
        if self._mops_up:
            return max(offer.least, round(divide(self.seat, offer)))
        dead_end = self.seat.targets(offer.origin) and not self.seat.targets(offer.target)
        return offer.least if dead_end else offer.most

    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        if moves_are_free(self.seat):
            return self._attack_from_anywhere() or spread_out(self.seat)
        if self._mops_up and (attack := sweep(self.seat, attacks)):
            return attack
        armies, goals = self.seat.armies, self.seat.goals
        if ahead := [a for a in attacks if armies[a.origin] - 1 > armies[a.target]]:
            # Stacks that only ever pick on the weak circle each other for hundreds of rounds.
            best = max(ahead, key=lambda a: (a.target in goals, armies[a.target], armies[a.origin]))
            return Attack(self.seat.player, best.origin, best.target, blitz=True)
        return self.errand(moves) or self._move_up(moves)

    @property
    def _mops_up(self) -> bool:
        return self.seat.game.round > _PATIENCE

    def _attack_from_anywhere(self) -> Action | None:
        seat = self.seat
        targets = [target for name in seat.own for target in seat.targets(name)]
        if not targets:
            return None
        weakest = min(targets, key=seat.armies.__getitem__)
        wanted = _LEAD_WANTED * seat.armies[weakest]
        return gather_and_attack(seat, weakest, wanted) if seat.spare_armies >= wanted else None

    def _move_up(self, moves: list[MoveOffer]) -> Fortify | None:
        """Armies only ever go nearer to the front, so any number of moves comes to an end."""
        seat, steps = self.seat, self.seat.steps_to_front
        for move in sorted(moves, key=lambda move: -move.most):
            if not (away := steps.get(move.origin)):
                continue
            nearer = [n for n in reachable(seat.game, move.origin) if steps.get(n, away) < away]
            if nearer:
                target = max(nearer, key=lambda name: (-steps[name], self._lead(name)))
                return Fortify(seat.player, move.origin, target, move.most)
        return None

    def _lead(self, name: str) -> int:
        """By how much a territory outnumbers the weakest one that it can attack."""
        seat = self.seat
        weakest = min((seat.armies[other] for other in seat.targets(name)), default=0)
        return seat.armies[name] + _PIECE * (name in seat.with_pieces) - weakest

    def _own_armies_beside(self, name: str) -> int:
        seat = self.seat
        return sum(seat.armies[n] for n in seat.neighbours[name] if seat.owners[n] == seat.player)
