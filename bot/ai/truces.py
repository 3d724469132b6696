"""Whether a computer player accepts a truce. Every level judges alike, and keeps its word."""

from bot.engine import Game, Truce, by_score, kept_and_broken, open_attacks, truces_in

_MOST_ROUNDS = 5
# The partner's armies along the border have to be at least this share of the player's own.
_LEAST_THREAT = 0.75
# With this share of a region's territories, the rest are worth more than peace.
_NEARLY_HELD = 0.6


def accepts_truce(seen: Game, player: str, truce: Truce) -> bool:
    """It goes by the player's own view, so under fog the leader is whoever seems to be."""
    partner = truce.partner_of(player)
    if _leads(seen, partner) or kept_and_broken(seen, partner)[1]:
        return False
    other_truces = [t for t in truces_in(seen) if player in t.players and partner not in t.players]
    if not seen.round or other_truces or truce.last_round > seen.round + _MOST_ROUNDS:
        return False
    given_up = {name for name in seen.territories_of(partner) if truce.covers(seen, name)}
    sheltered = {name for name in seen.territories_of(player) if truce.covers(seen, name)}
    attacks = open_attacks(seen, player, seen.territories_of(player))
    has_other_front = any(target not in given_up for _, target in attacks)
    threat = _force_against(seen, partner, sheltered)
    is_fair = threat > 0 and threat >= _LEAST_THREAT * _force_against(seen, player, given_up)
    return has_other_front and is_fair and given_up.isdisjoint(_wanted(seen, player))


def _leads(seen: Game, player: str) -> bool:
    """Whether the player's side is ahead of every other, on the score or in armies."""
    own, sides = seen.rules.allies(seen, player), {seen.rules.allies(seen, p) for p in seen.living}
    armies = {side: sum(map(seen.armies_of, side)) for side in sides}
    is_strongest = all(armies[own] > armies[side] for side in sides - {own})
    return is_strongest or set(by_score(seen, "").winners) == set(own)


def _force_against(seen: Game, owner: str, targets: set[str]) -> int:
    """The owner's armies that border any of those territories."""
    beside = seen.board.neighbours
    fronts = (name for name in seen.territories_of(owner) if not targets.isdisjoint(beside[name]))
    return sum(seen.armies[name] for name in fronts)


def _wanted(seen: Game, player: str) -> set[str]:
    """The territories of every region that the player nearly holds."""
    own = set(seen.territories_of(player))
    regions = (set(region.territories) for region in seen.board.regions.values() if region.bonus)
    return set().union(*(each for each in regions if len(each & own) >= _NEARLY_HELD * len(each)))
