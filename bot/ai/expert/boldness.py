"""What the search wants beyond the chance of winning: dead rival armies, and fewer rivals.

The evaluation sees one round ahead, and within a round a fight only helps those who stay out of it.
A table that went by that alone would stack its armies for ever.
"""

from msgspec import Struct

from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.evaluation import profile_of
from bot.ai.expert.position import Position


class _Temper(Struct, frozen=True):
    # What a dead rival army is worth in the player's own, at least.
    least_bounty: float = 0
    # From this round on, the bounty grows by so much a round. So every game ends.
    patience: int = 25
    impatience: float = 0.02
    # Each rival put out multiplies the player's odds by this.
    per_elimination: float = 1


# Rising sets end most games by themselves. With flat ones it is too late once the stacks are big.
_TEMPERS = {
    "rising": _Temper(patience=7, impatience=0.04, per_elimination=1.28),
    "flat": _Temper(least_bounty=0.32, per_elimination=1.28),
}
_CALM = _Temper()


class Boldness:
    def __init__(self, counts: ArmyCounts) -> None:
        self._context = context = counts.context
        # Between two sides nobody stays out of a fight. Hazards, like a last round, bring the end.
        may_stall = len(set(context.side[:-1])) > 2 and not context.has_hazards
        self._temper = temper = _TEMPERS.get(profile_of(context), _CALM) if may_stall else _CALM
        bounty = (context.game.round - temper.patience) * temper.impatience
        bounty = max(bounty, temper.least_bounty)
        rivals = {seat: counts.total[seat] for seat in counts.living if context.is_rival[seat]}
        # By seat, what one of its armies is worth dead. Each rival has the same price on its head,
        # so the armies of the weakest are worth most: a fight with them settles something.
        self.bounties = [0.0] * (context.nobody + 1)
        for seat, armies in rivals.items():
            self.bounties[seat] = bounty * sum(rivals.values()) / len(rivals) / armies

    def value(self, position: Position, chance: float) -> float:
        """The chance of winning, raised for each rival whom the plan has put out."""
        is_rival = self._context.is_rival
        beaten = sum(is_rival) - sum([is_rival[seat] for seat in set(position.owners)])
        odds = chance * self._temper.per_elimination**beaten
        return odds / (odds + 1 - chance)
