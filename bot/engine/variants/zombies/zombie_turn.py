"""The zombie turn: its steps, and every way in which they can go if the zombies win each fight."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from math import prod
from operator import attrgetter

from bot.engine.core.base import Event, Step
from bot.engine.core.play import Play
from bot.engine.core.state import NEUTRAL, Game, Ruleset
from bot.engine.core.terms import Threat
from bot.engine.events import Fought
from bot.engine.variants.zombies.hordes import HordesForm, HordesPick
from bot.engine.variants.zombies.invasions import Invasions, Outbreak
from bot.engine.variants.zombies.state import (
    HORDE_MARCHES,
    HORDE_SIZE,
    ZOMBIES,
    HordeMarched,
    is_horde,
)
from bot.engine.variants.zombies.targets import Route
from maps.board import Board, Territory

ZOMBIE_TURN: tuple[Step, ...] = (
    HordesForm(),
    Outbreak(),
    Invasions(),
    *[HordesPick()] * HORDE_MARCHES,
)

# Ties multiply, and the expert asks for hundreds of forecasts a turn.
_MOST_STEPS_RUN = 100

# A territory's name, owner, armies and neighbours.
_Land = tuple[str, str, int, tuple[str, ...]]
# For each force: where it began, where it is, and how many moves it has made.
_Whereabouts = tuple[tuple[str, str, int], ...]


def play_out(game: Game, origins: list[str], living: Collection[str]) -> dict[str, Route] | None:
    """The route of each of these forces, from the real steps run on a copy, without an outbreak.

    `living` has all that they may reach. None if there are too many ties to follow.
    """
    names = sorted([*origins, *living])
    # Only their order counts, and the real numbers could take a great many rolls.
    sizes = sorted({game.armies[name] for name in living})
    lands = []
    for name in names:
        onward = tuple([other for other in game.board.neighbours[name] if other in living])
        if name in living:
            lands.append((name, NEUTRAL, sizes.index(game.armies[name]) + 1, onward))
        else:
            size = HORDE_SIZE if is_horde(game, name) else game.armies[name]
            lands.append((name, ZOMBIES, size, onward))
    return _play_out(game.ruleset.game, tuple(lands))


@lru_cache(maxsize=256)
def _play_out(preset: str, lands: tuple[_Land, ...]) -> dict[str, Route] | None:
    start = _copy(preset, lands)
    forces = start.territories_of(ZOMBIES)
    moves: dict[str, dict[int, set[Threat]]] = {origin: {} for origin in forces}
    waiting = [(start, tuple((origin, origin, 0) for origin in forces))]
    seen, steps_left = set(), _MOST_STEPS_RUN
    while waiting:
        game, whereabouts = waiting.pop()
        for play, ways in _every_way(game):
            steps_left -= 1
            if steps_left < 0 or ways > _MOST_STEPS_RUN:
                return None
            after = _follow(whereabouts, play.events, moves)
            state = play.game.agenda, tuple(play.game.owners.values()), after
            if play.game.agenda and state not in seen:
                seen.add(state)
                waiting.append((play.game, after))
    return {
        origin: tuple(
            tuple(sorted(step, key=attrgetter("origin", "target"))) for step in steps.values()
        )
        for origin, steps in moves.items()
    }


def _copy(preset: str, lands: tuple[_Land, ...]) -> Game:
    """It has no players, so nobody settles a tie: their `protect` orders are secret."""
    board = Board("", {name: Territory(onward) for name, _, _, onward in lands})
    return Game(
        Ruleset(preset, {}, board),
        players=(),
        owners={name: owner for name, owner, _, _ in lands},
        armies={name: armies for name, _, armies, _ in lands},
        hands={},
        agenda=tuple(step for step in ZOMBIE_TURN if not isinstance(step, Outbreak)),
    )


class _LoadedDice:
    """Every roll is a tie, which zombies win. Picks follow a script, and beyond it are 0."""

    def __init__(self, script: tuple[int, ...]) -> None:
        self.script = script
        # How many there were to choose from, at each pick.
        self.counts: list[int] = []

    def roll(self, count: int) -> tuple[int, ...]:
        return (1,) * count

    def pick(self, count: int) -> int:
        made = len(self.counts)
        self.counts.append(count)
        return self.script[made] if made < len(self.script) else 0


def _every_way(game: Game) -> Iterator[tuple[Play, int]]:
    """Run the next step once for each way that its picks can fall, with about how many that is."""
    scripts: list[tuple[int, ...]] = [()]
    while scripts:
        script = scripts.pop()
        play = Play(game, dice := _LoadedDice(script))
        play.pop()
        game.agenda[0].run(play)
        yield play, prod(dice.counts)
        for count in dice.counts[len(script) :]:
            scripts += [(*script, other) for other in range(1, count)]
            script = (*script, 0)


def _follow(
    whereabouts: _Whereabouts, happened: list[Event], moves: dict[str, dict[int, set[Threat]]]
) -> _Whereabouts:
    """Add a step's moves to those of the forces that made them, and say where each now is."""
    for event in happened:
        if isinstance(event, Fought | HordeMarched):
            left = event.origins if isinstance(event, Fought) else (event.origin,)
            after = []
            for force, here, made in whereabouts:
                if here in left:
                    moves[force].setdefault(made, set()).add(Threat(ZOMBIES, here, event.target))
                    here, made = event.target, made + 1
                after.append((force, here, made))
            whereabouts = tuple(after)
    return whereabouts
