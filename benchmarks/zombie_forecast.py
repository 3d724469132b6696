"""How often zombies strike land that the forecast did not name, and how long a forecast takes.

.venv/bin/python -m benchmarks.zombie_forecast [--games 120]

Exits with 1 if zombies who win each fight ever do.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from statistics import mean, median
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks.engine import seconds
from benchmarks.longest_zombie_turn import longest_zombie_turn, most_hordes
from benchmarks.selfplay import positive
from bot.ai.selfplay import play_game
from bot.engine import Dice, Game, SeededDice, Terms, view
from bot.engine.core.play import Play
from bot.engine.events import Fought, Roll
from bot.engine.variants.zombies import invasions
from bot.engine.variants.zombies.invasions import Outbreak
from bot.engine.variants.zombies.state import ZOMBIES, HordeMarched
from maps.catalogue import built_in


def _won(dice: Dice, terms: Terms, zombies: int, living: int) -> tuple:
    """In place of a battle. Loaded dice would also decide who settles a tie."""
    return (Roll((1,), (1,), 0, living),), (), zombies + living, 0


def foretold(game: Game) -> set[str]:
    marches = game.rules.forecast(view(game, None))
    return {move.target for march in marches for step in march.steps for move in step}


def foretold_force_by_force(game: Game) -> set[str]:
    """The baseline: each force is forecast as if it were the only one on the board."""
    forces, named = game.territories_of(ZOMBIES), set[str]()
    for force in forces:
        others = [name for name in forces if name != force]
        owners, armies = game.owners | dict.fromkeys(others), game.armies | dict.fromkeys(others, 0)
        named |= foretold(replace(game, owners=owners, armies=armies))
    return named


def overrun(game: Game, seed: str, *, winning: bool) -> set[str]:
    """What the zombies attack if the round ends now, with no outbreak."""
    steps = tuple(s for s in game.rules.round_end_steps(game) if not isinstance(s, Outbreak))
    play = Play(replace(game, agenda=steps), SeededDice(seed, 0))
    with patch.object(invasions, "fight_in_runs", _won) if winning else nullcontext():
        while play.game.agenda:
            step = play.game.agenda[0]
            play.pop()
            step.run(play)
    return {event.target for event in play.events if isinstance(event, Fought | HordeMarched)}


def round_ends(games: int) -> Iterator[Game]:
    """Positions just before the last move of a round, with two or more forces of zombies."""
    board = built_in("classic").board
    for number in range(games):
        levels = [("simple", "strong")[number % 2]] * (3 + number % 4)
        for before, move in pairwise(play_game("zombies", board, {}, levels, f"forecast:{number}")):
            if 0 < before.game.round < move.game.round and before.game.territories_of(ZOMBIES)[1:]:
                yield before.game


def milliseconds(game: Game) -> float:
    return seconds(partial(game.rules.forecast, game)) * 1000


def report(title: str, forecast: Callable[[Game], set[str]], games: list[Game]) -> int:
    """Print a forecast's misses, and return those against zombies who win each fight."""
    named = list(map(forecast, games))
    missed = {
        winning: sum(
            not overrun(game, str(number), winning=winning) <= named[number]
            for number, game in enumerate(games)
        )
        for winning in (True, False)
    }
    print(f"{title}: {mean(map(len, named)):.1f} territories named on average")
    print(f"  Land that was not named is hit in {missed[True]}, if the zombies win each fight")
    print(f"  With real dice, in {missed[False]}")
    return missed[True]


def main() -> int:
    parser = argparse.ArgumentParser(description="The zombie forecast's misses and times.")
    parser.add_argument("--games", type=positive, default=120)
    games = list(round_ends(parser.parse_args().games))
    times = list(map(milliseconds, games))
    print(f"{len(games):,} rounds with two or more forces, and no outbreak")
    missed = report("The forecast", foretold, games)
    report("Baseline, each force by itself", foretold_force_by_force, games)
    print(f"A forecast: median {median(times):.2f} ms, worst {max(times):.1f} ms")
    crowded = longest_zombie_turn(300_000)
    print(f"21 stacks, all tied, among garrisons of 300,000: {milliseconds(crowded):.1f} ms")
    print(f"14 Hordes, all tied: {milliseconds(most_hordes()):.1f} ms")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
