"""What the zombies would do if the round ended now, were they to win every fight.

Each force's route is first traced by itself. Where routes meet, the order of play decides who
gets there first, so those forces' turn is played out.
"""

from collections.abc import Iterator

from bot.engine.core.state import Game
from bot.engine.core.terms import March, Progress, Threat
from bot.engine.core.words import Noun
from bot.engine.variants.zombies.invasions import zombie_terms
from bot.engine.variants.zombies.state import HORDE_MARCHES, HORDE_SIZE, ZOMBIES, is_horde, stacks
from bot.engine.variants.zombies.targets import Route, chain_targets, likely_targets
from bot.engine.variants.zombies.zombie_turn import play_out
from languages import lazy, local_name, tr

_ZOMBIE = Noun("zombie", "zombies")
_OUTBREAK = lazy("The outbreak comes first, and may change this. Nobody knows where it will be.")


def marches(game: Game) -> Iterator[March]:
    routes = {origin: _route(game, origin, set()) for origin in game.territories_of(ZOMBIES)}
    if len(routes) > 1 and _contested(routes):
        routes = _widened(game, routes)
        for origins, reached in _meetings(routes):
            # With too many ties to follow, the widened routes stand: they leave nothing out.
            routes |= play_out(game, origins, reached) or {}
    for origin in sorted(routes, key=lambda name: -game.armies[name]):
        if not routes[origin]:
            continue
        if is_horde(game, origin):
            yield March(
                tr("the Horde in {origin}", origin=local_name(origin)),
                routes[origin],
                caveat=str(_OUTBREAK),
            )
        else:
            name = tr(
                "{zombies} in {origin}",
                zombies=_ZOMBIE(game.armies[origin]),
                origin=local_name(origin),
            )
            yield March(name, routes[origin], zombie_terms(game.rules), str(_OUTBREAK))


def _contested(routes: dict[str, Route]) -> set[str]:
    """The territories that are on more than one route."""
    reached, contested = set[str](), set[str]()
    for targets in map(_targets, routes.values()):
        contested |= reached & targets
        reached |= targets
    return contested


def _widened(game: Game, routes: dict[str, Route]) -> dict[str, Route]:
    """Every move that each force may make, if whatever another can reach may be gone by then."""
    contested: set[str] = set()
    while more := _contested(routes) - contested:
        contested |= more
        routes = {
            origin: route if more.isdisjoint(_targets(route)) else _route(game, origin, contested)
            for origin, route in routes.items()
        }
    return routes


def _route(game: Game, origin: str, contested: set[str]) -> Route:
    horde, steps = is_horde(game, origin), list[tuple[Threat, ...]]()
    front, reached = [origin], {origin}
    while not (horde and len(steps) == HORDE_MARCHES):
        moves, onward = [], []
        for here in front:
            for target in _choices(game, here, contested, in_chain=bool(steps) and not horde):
                moves.append(Threat(ZOMBIES, here, target))
                if target not in reached:
                    reached.add(target)
                    onward.append(target)
        if not moves:
            break
        steps.append(tuple(moves))
        front = onward
    return tuple(steps)


def _choices(game: Game, here: str, contested: set[str], *, in_chain: bool) -> list[str]:
    """The best targets, and the next best for as long as all better ones may be gone."""
    found: list[str] = []
    while tied := (
        chain_targets(game, here, game.armies[here], found)
        if in_chain
        else likely_targets(game, here, found)
    ):
        found += tied
        if not contested.issuperset(tied):
            break
    return found


def _meetings(routes: dict[str, Route]) -> list[tuple[list[str], set[str]]]:
    """The groups of forces whose routes meet, each with all that it may reach."""
    groups: list[tuple[list[str], set[str]]] = []
    for origin, route in routes.items():
        origins, reached, apart = [origin], _targets(route), []
        for group in groups:
            if reached.isdisjoint(group[1]):
                apart.append(group)
            else:
                origins += group[0]
                reached |= group[1]
        groups = [*apart, (origins, reached)]
    return [group for group in groups if len(group[0]) > 1]


def _targets(route: Route) -> set[str]:
    return {move.target for step in route for move in step}


def hordes_to_be(game: Game) -> Iterator[Progress]:
    for name in stacks(game):
        if game.armies[name] >= HORDE_SIZE:
            alarm = tr(
                "The zombies in {name} become a Horde when the round ends, unless they are cut "
                "to under {horde_size}.",
                name=local_name(name),
                horde_size=HORDE_SIZE,
            )
            yield Progress(alarm, is_alarm=True)
