"""Who has what in a position, counted once for all who need it."""

from bot.ai.expert.numbered_board import NumberedRegion
from bot.ai.expert.position import Position, SearchContext

# Beside the toll of its defenders, a territory costs the army that stays in it, less a little
# because the last defender rolls only one die.
GARRISON = 0.75
# With a smaller part of a region's armies than this, a player has no prospect of it.
_FOOTHOLD = 0.3


class ArmyCounts:
    """Lists go by seat, unless they say otherwise."""

    def __init__(self, context: SearchContext, position: Position) -> None:
        self.context, self.position = context, position
        self.owners = owners = position.owners
        self.armies = armies = position.armies
        self.cards = position.cards[:]
        self.cards[context.me] += position.earns_card
        seats = range(context.nobody + 1)
        self.lands: list[list[int]] = [[] for _ in seats]
        self.total = total = [0.0 for _ in seats]
        for place, owner in enumerate(owners):
            self.lands[owner].append(place)
            total[owner] += armies[place]
        self.living = [seat for seat in seats[:-1] if self.lands[seat]]
        self.rivals = len({context.side[seat] for seat in self.living}) - 1
        self.regions: list[tuple[NumberedRegion, int]] = []
        self.bonus = [0 for _ in seats]
        self.prospects = [0.0 for _ in seats]
        self._count_regions()
        # What each will have to place, cards included.
        self.arriving = [0.0 for _ in seats]
        for seat in self.living:
            income = max(len(self.lands[seat]) // 3, 3) + self.bonus[seat]
            self.arriving[seat] = income + context.from_cards(self.cards[seat])

    def cost(self, place: int) -> float:
        """The armies that it takes to conquer a territory and go on."""
        return self.context.toll_rates[place] * self.armies[place] + GARRISON

    def _count_regions(self) -> None:
        owners, armies, nobody = self.owners, self.armies, self.context.nobody
        for region in self.context.board.regions:
            inside = [0.0] * (nobody + 1)
            for member in region.members:
                inside[owners[member]] += armies[member] + 1
            whole = sum(inside)
            for seat in self.living:
                if (share := inside[seat] / whole) > _FOOTHOLD:
                    self.prospects[seat] += region.appeal * (share**3 - _FOOTHOLD**3)
                    if share == 1:
                        self.regions.append((region, seat))
                        self.bonus[seat] += region.bonus
