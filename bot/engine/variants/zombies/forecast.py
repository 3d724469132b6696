"""What the zombies would do if the round ended now, were they to win every fight."""

from collections.abc import Iterator

from bot.engine.core.state import Game
from bot.engine.core.terms import March, Progress, Threat
from bot.engine.core.words import Noun
from bot.engine.variants.zombies.invasions import ZOMBIE_ATTACK
from bot.engine.variants.zombies.state import HORDE_MARCHES, HORDE_SIZE, ZOMBIES, hordes, stacks
from bot.engine.variants.zombies.targets import chain_targets, likely_targets

_ZOMBIE = Noun("zombie", "zombies")


def marches(game: Game) -> Iterator[March]:
    for origin in sorted(game.territories_of(ZOMBIES), key=lambda name: -game.armies[name]):
        zombies = game.armies[origin]
        is_horde = origin in hordes(game) or zombies >= HORDE_SIZE
        steps: list[tuple[Threat, ...]] = []
        moves = [Threat(ZOMBIES, origin, target) for target in likely_targets(game, origin)]
        while moves and not (is_horde and len(steps) == HORDE_MARCHES):
            steps.append(tuple(moves))
            moves = [
                Threat(ZOMBIES, here, target)
                for here in dict.fromkeys(move.target for move in moves)
                for target in (
                    likely_targets(game, here)
                    if is_horde
                    else chain_targets(game, here, game.armies[here])
                )
            ]
        if steps:
            name = f"{'the Horde' if is_horde else _ZOMBIE(zombies)} in {origin}"
            yield March(name, (*steps,), None if is_horde else ZOMBIE_ATTACK)


def hordes_to_be(game: Game) -> Iterator[Progress]:
    for name in stacks(game):
        if game.armies[name] >= HORDE_SIZE:
            alarm = f"The zombies in {name} become a Horde when the round ends"
            yield Progress(f"{alarm}, unless they are cut to under {HORDE_SIZE}.", is_alarm=True)
