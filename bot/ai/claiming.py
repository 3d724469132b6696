"""How the strong player picks its starting territories."""

from bot.ai.worth import Worth


def claim_worth(worth: Worth, name: str) -> float:
    """Build towards a region that can be held, and let no rival have one for nothing."""
    seat, board = worth.seat, worth.game.board
    beside = sum(seat.owners[other] == seat.player for other in board.neighbours[name])
    claim = beside / 10 + (name in worth.goals)
    if (region := board.region_of.get(name)) is None:
        return claim
    owners = [seat.owners[territory] for territory in board.regions[region].territories]
    empty, foreign = owners.count(None), [o for o in owners if o not in (None, seat.player)]
    claim += worth.region(region) / (empty + 2 * len(foreign))
    if empty == 1 and len(set(owners) - {None}) == 1 and foreign and foreign[0] in worth.rivals:
        claim += worth.region(region)
    return claim


def neutral_worth(worth: Worth, name: str) -> float:
    """The neutral side does most good in a rival's way, and out of one's own."""
    seat, board = worth.seat, worth.game.board
    region = board.region_of.get(name)
    near = (*board.neighbours[name], *(board.regions[region].territories if region else ()))
    owners = [seat.owners[other] for other in near]
    return (sum(map(owners.count, worth.rivals)) - owners.count(seat.player)) / len(near)
