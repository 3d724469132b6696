"""Which attacks deserve a button, by plain rules of thumb about the player's view."""

from collections.abc import Sequence
from typing import Literal

from bot.engine import UNKNOWN, Attack, AttackOffer
from bot.engine.combat import path_odds
from bot.engine.core.pacts import open_targets
from bot.features.turn.screens.context import PanelContext
from bot.orders.odds_query import OddsQuery, query_of_attack, with_path
from bot.orders.ranking import rank_attacks
from bot.runtime.work import INSTANT
from bot.tables import Table
from bot.tables.costs import odds_cost
from bot.ui.odds import odds_if_known, spreads_along

# Buttons come with every reply, and odds take a quarter of a second with 1,000 on each side.
_QUICK_ODDS = 150
# An attack from the front is put first only with at least this chance.
_WORTH_TRYING = 0.25
# Labels have room for no more than these.
_BATTLES_ON_A_BUTTON = 3
_BATTLES_IN_A_MENU = 5
# So many stacks have paths in the menu, and each has room for at least so many.
_MOST_STACKS, _FEWEST_PATHS = 4, 3

MovingIn = Literal["all", "min"]
# An origin, and then each territory to attack.
Path = tuple[str, ...]
# With no stack above this, even a whole menu of battles is quick. At half, buttons are instant.
_SMALL_STACK = 40


def query_for(panel: PanelContext, offer: AttackOffer) -> OddsQuery:
    return query_of_attack(panel.seen, Attack(panel.player, offer.origin, offer.target))


def has_odds_on_button(query: OddsQuery) -> bool:
    return min(query.attackers, query.defenders) <= _QUICK_ODDS


def chance_of(panel: PanelContext, offer: AttackOffer) -> float | None:
    query = query_for(panel, offer)
    odds = odds_if_known(query) if has_odds_on_button(query) else None
    return odds.win if odds else None


def chance_down(panel: PanelContext, path: Path) -> float | None:
    first = Attack(panel.player, path[0], path[1])
    query = with_path(query_of_attack(panel.seen, first), panel.seen, first, path)
    if query.attackers > _QUICK_ODDS:
        return None
    return path_odds.chance_of(spreads_along(query)[-1])


def by_numbers(panel: PanelContext) -> list[AttackOffer]:
    """The attacks by weight of numbers. Those from the front lead, so that they get priced."""
    return sorted(rank_attacks(panel.seen, panel.offers), key=lambda o: o.origin != panel.front)


def by_odds(panel: PanelContext, offers: Sequence[AttackOffer]) -> list[AttackOffer]:
    def promise(offer: AttackOffer) -> tuple[bool, float]:
        # Entering an empty territory earns no card, so it ranks as an even fight.
        if not panel.seen.armies[offer.target]:
            return False, 0.5
        chance = chance_of(panel, offer)
        return goes_on(panel, offer), 1 if chance is None else round(chance, 3)

    return sorted(offers, key=promise, reverse=True)


def goes_on(panel: PanelContext, offer: AttackOffer) -> bool:
    return offer.origin == panel.front and _is_worth_trying(panel, offer)


def _is_worth_trying(panel: PanelContext, offer: AttackOffer) -> bool:
    chance = chance_of(panel, offer) if panel.seen.armies[offer.target] else 0
    return chance is None or chance >= _WORTH_TRYING


def _foes_beside(panel: PanelContext, territory: str) -> set[str]:
    seen = panel.seen
    allies = seen.rules.allies(seen, panel.player)
    return {name for name in seen.board.neighbours[territory] if seen.owners[name] not in allies}


def usual_move_in(panel: PanelContext, offer: AttackOffer) -> MovingIn:
    """Who moves in: everything, unless that leaves it in a dead end with enemies behind."""
    dead_end = not _foes_beside(panel, offer.target)
    return "min" if dead_end and len(_foes_beside(panel, offer.origin)) > 1 else "all"


def _further(panel: PanelContext, path: Path) -> list[Path]:
    """The path with one more battle, in each way in which the numbers are not against it."""
    seen = panel.seen
    # Each battle costs about its defenders, counting the army that stays behind.
    spare = seen.armies[path[0]] - sum(seen.armies[name] for name in path[1:])
    return [
        (*path, name)
        for name in sorted({*open_targets(seen, panel.player, path[-1])} - {*path})
        if seen.owners[name] != UNKNOWN and 0 < seen.armies[name] < spare
    ]


def only_way_on(panel: PanelContext, offer: AttackOffer) -> Path:
    """The attack, and those beyond it for as long as there is no fork."""
    path: Path = offer.origin, offer.target
    while len(path) <= _BATTLES_ON_A_BUTTON and panel.seen.armies[offer.target]:
        further = _further(panel, path)
        if not further or len(_foes_beside(panel, path[-1]) - {*path}) > 1:
            break
        (path,) = further
    return path


def paths_from_stacks(panel: PanelContext, offers: Sequence[AttackOffer], most: int) -> list[Path]:
    """Paths from the front and from the biggest stacks, which share the room between them."""
    armies, by_origin = panel.seen.armies, dict[str, list[AttackOffer]]()
    for offer in sorted(offers, key=lambda o: (o.origin != panel.front, -armies[o.origin])):
        if _further(panel, (offer.origin, offer.target)) and _is_worth_trying(panel, offer):
            by_origin.setdefault(offer.origin, []).append(offer)
    stacks, paths = list(by_origin.values())[:_MOST_STACKS], list[Path]()
    for later, own in zip(reversed(range(len(stacks))), stacks, strict=True):
        paths += _paths_on(panel, own, most - len(paths) - later * _FEWEST_PATHS)
    return paths


def _paths_on(panel: PanelContext, offers: Sequence[AttackOffer], most: int) -> list[Path]:
    """Paths that start with these attacks: as long as lets every fork fit, then shorter ones."""
    paths: list[Path] = [(o.origin, o.target) for o in offers if panel.seen.armies[o.target]]
    found: list[Path] = []
    for _ in range(_BATTLES_IN_A_MENU - 1):
        paths = [way for path in paths for way in _further(panel, path)]
        if len(paths) > most and found:
            break
        found = paths + found
    return found[:most]


def panel_cost(table: Table, player: str | None, *, only_buttons: bool = False) -> float:
    """The cost of the odds of all the player's attacks, or only of those on buttons."""
    largest = max(table.started().armies.values()) if player else 0
    if not player or largest <= _SMALL_STACK:
        return 0 if only_buttons and largest <= _SMALL_STACK / 2 else INSTANT
    panel = PanelContext(table, player)
    queries = [query_for(panel, offer) for offer in panel.offered(AttackOffer)]
    return odds_cost(filter(has_odds_on_button, queries) if only_buttons else queries)
