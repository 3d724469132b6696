"""The simple player: pile up where the enemy is weakest, and attack while ahead."""

from collections import Counter

from bot.ai.player import ComputerPlayer
from bot.ai.strong.free_moves import gather_and_attack, moves_are_free, spread_out
from bot.ai.strong.mopping_up import divide, share_among_pockets, sweep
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
        pick = min if offer.neutral else max
        return pick(offer.territories, key=lambda name: len(self.me.own_beside(name)))

    def wants_to_trade(self, offer: TradeOffer) -> bool:
        return True

    def place(self, offer: PlaceOffer) -> dict[str, int]:
        me = self.me
        if offer.neutral:
            return {min(offer.territories, key=self._own_armies_beside): offer.armies}
        front = [name for name in offer.territories if me.targets(name)]
        own_front = [name for name in front if me.owners[name] == me.player]
        shares: Counter[str] = Counter()
        if self._mops_up and offer.divisible:
            shares = share_among_pockets(me, offer.armies)
        best = max(own_front or front or offer.territories, key=self._lead)
        shares[best] += offer.armies - shares.total()
        return +shares

    def occupy(self, offer: OccupyOffer) -> int:
        if self._mops_up:
            return max(offer.least, round(divide(self.me, offer)))
        dead_end = self.me.targets(offer.origin) and not self.me.targets(offer.target)
        return offer.least if dead_end else offer.most

    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        if moves_are_free(self.me):
            return self._attack_from_anywhere() or spread_out(self.me)
        if self._mops_up and (attack := sweep(self.me, attacks)):
            return attack
        armies, goals = self.me.armies, self.me.goals
        if ahead := [a for a in attacks if armies[a.origin] - 1 > armies[a.target]]:
            # Stacks that only ever pick on the weak circle each other for hundreds of rounds.
            best = max(ahead, key=lambda a: (a.target in goals, armies[a.target], armies[a.origin]))
            return Attack(self.me.player, best.origin, best.target, blitz=True)
        return self.errand(moves) or self._move_up(moves)

    @property
    def _mops_up(self) -> bool:
        return self.me.game.round > _PATIENCE

    def _attack_from_anywhere(self) -> Action | None:
        me = self.me
        targets = [target for name in me.own for target in me.targets(name)]
        if not targets:
            return None
        weakest = min(targets, key=me.armies.__getitem__)
        wanted = _LEAD_WANTED * me.armies[weakest]
        return gather_and_attack(me, weakest, wanted) if me.spare_armies >= wanted else None

    def _move_up(self, moves: list[MoveOffer]) -> Fortify | None:
        """Armies only ever go nearer to the front, so any number of moves comes to an end."""
        me, steps = self.me, self.me.steps_to_front
        for move in sorted(moves, key=lambda move: -move.most):
            if not (away := steps.get(move.origin)):
                continue
            nearer = [n for n in reachable(me.game, move.origin) if steps.get(n, away) < away]
            if nearer:
                target = max(nearer, key=lambda name: (-steps[name], self._lead(name)))
                return Fortify(me.player, move.origin, target, move.most)
        return None

    def _lead(self, name: str) -> int:
        """By how much a territory outnumbers the weakest one that it can attack."""
        me = self.me
        weakest = min((me.armies[other] for other in me.targets(name)), default=0)
        return me.armies[name] + _PIECE * (name in me.with_pieces) - weakest

    def _own_armies_beside(self, name: str) -> int:
        return sum(self.me.armies[other] for other in self.me.own_beside(name))
