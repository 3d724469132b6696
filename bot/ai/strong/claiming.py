"""How the strong player picks its starting territories."""

from bot.ai.strong.worth import Worth


def claim_worth(worth: Worth, name: str) -> float:
    """Build towards a region that can be held, and let no rival have one for nothing."""
    me, board = worth.me, worth.game.board
    claim = len(me.own_beside(name)) / 10 + (name in worth.goals)
    if (region := board.region_of.get(name)) is None:
        return claim
    owners = [me.owners[territory] for territory in board.regions[region].territories]
    empty, foreign = owners.count(None), [o for o in owners if o not in (None, me.player)]
    claim += worth.region(region) / (empty + 2 * len(foreign))
    if empty == 1 and len(set(owners) - {None}) == 1 and foreign and foreign[0] in worth.rivals:
        claim += worth.region(region)
    return claim


def neutral_worth(worth: Worth, name: str) -> float:
    """The neutral side does most good in a rival's way, and out of one's own."""
    me, board = worth.me, worth.game.board
    region = board.region_of.get(name)
    near = (*board.neighbours[name], *(board.regions[region].territories if region else ()))
    owners = [me.owners[other] for other in near]
    return (sum(map(owners.count, worth.rivals)) - owners.count(me.player)) / len(near)
