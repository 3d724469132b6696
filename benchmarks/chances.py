"""Whether the review's chances are true: `python -m benchmarks.chances [KIND...] [--write]`.

Each kind's sharpness is fitted on some self-play games, and judged on others.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import click

from bot.ai.chances import raw_chances, shares_of_armies
from bot.ai.selfplay import play_game
from bot.engine import preset_named
from bot.engine.events import GoBegan
from maps.catalogue import built_in

_FILE = Path(__file__).parents[1] / "bot" / "ai" / "chances.json"
# Each kind's game, options and numbers of players.
KINDS = {
    **{name: (name, {}, (2, 3, 4)) for name in ("classic", "zombies", "drunken", "middle-earth")},
    "turns": ("classic", {"turns": "together"}, (2, 3, 4)),
    "teams": ("classic", {"teams": "2"}, (4,)),
    "fog": ("classic", {"fog": "on"}, (2, 3, 4)),
    "missions": ("classic", {"goal": "missions"}, (2, 3, 4)),
    "capitals": ("classic", {"goal": "capitals"}, (2, 3, 4)),
    "assassin": ("classic", {"goal": "assassin"}, (3, 4)),
    "share": ("classic", {"goal": "70%", "rounds": "15"}, (2, 3, 4)),
    "rounds": ("classic", {"rounds": "10"}, (2, 3, 4)),
    "sets": ("classic", {"sets": "fixed"}, (2, 3, 4)),
    "cardless": ("classic", {"sets": "off"}, (2, 3, 4)),
    "luck": ("classic", {"luck": "low"}, (2, 3, 4)),
    "trench": ("classic", {"trench": "on", "rounds": "30"}, (2, 3, 4)),
}
_POWERS = [power / 20 for power in range(6, 31)]
# In one game in so many, one of the strong players is an expert.
_EXPERT_IN = 4


def sample(kind: str, seed: str, number: int) -> list[tuple[list[float], list[float], list[float]]]:
    """For the start of each turn: the sides' chances, their shares of armies, and of the win."""
    name, options, counts = KINDS[kind]
    levels = ["strong"] * counts[number % len(counts)]
    levels[0] = "strong" if number % _EXPERT_IN else "expert"
    moves = list(
        play_game(name, built_in(preset_named(name).map).board, options, levels, f"{seed}:{number}")
    )
    outcome, rows = moves[-1].game.outcome, []
    for game in (m.game for m in moves if any(isinstance(e, GoBegan) for e in m.events)):
        if outcome and game.round and not game.outcome:
            sides = list(dict.fromkeys(game.rules.allies(game, p) for p in game.living))
            own, armies = raw_chances(game), shares_of_armies(game)
            won = [float(side[0] in outcome.winners) for side in sides]
            rows.append(
                (
                    [sum(own.get(player, 0) for player in side) for side in sides],
                    [max(armies.get(player, 0) for player in side) for side in sides],
                    [each / (sum(won) or 1) for each in won],
                )
            )
    return rows


def _calibrated(chances: list[float], power: float) -> list[float]:
    return [chance**power / sum(each**power for each in chances) for chance in chances]


def _brier(forecasts: list[tuple[list[float], list[float]]]) -> float:
    return fmean(sum((p - w) ** 2 for p, w in zip(*each, strict=True)) for each in forecasts)


def judged(kind: str, fitting: int, games: int) -> tuple[float | None, str]:
    """The kind's sharpness if its chances are true, and its row of the table."""
    fit = [row for number in range(fitting) for row in sample(kind, "fit", number)]
    power = min(_POWERS, key=lambda n: _brier([(_calibrated(p, n), won) for p, _, won in fit]))
    rows = [row for number in range(games) for row in sample(kind, "judge", number)]
    forecasts = [(_calibrated(chances, power), won) for chances, _, won in rows]
    favourites = [w for each in forecasts for p, w in zip(*each, strict=True) if 0.7 <= p <= 0.9]
    won, own, by_armies = fmean(favourites or [0]), _brier(forecasts), _brier([r[1:] for r in rows])
    is_true = 0.7 <= won <= 0.9 and own < by_armies
    cells = f"{power:.2f} | {won:.0%} of {len(favourites):,} | {own:.3f} | {by_armies:.3f}"
    return power if is_true else None, f"| {kind} | {cells} | {'yes' if is_true else 'no'} |"


@click.command()
@click.argument("kinds", nargs=-1, type=click.Choice(list(KINDS)))
@click.option("--fitting", default=60, help="How many games the sharpness is fitted on.")
@click.option("--games", default=300, help="How many others it is judged on.")
@click.option("--processes", default=2)
@click.option("--write", is_flag=True, help="Let reviews show chances where they are true.")
def main(kinds: tuple[str, ...], fitting: int, games: int, processes: int, write: bool) -> None:
    kinds = kinds or tuple(KINDS)
    with ProcessPoolExecutor(processes) as pool:
        results = pool.map(partial(judged, fitting=fitting, games=games), kinds)
        for kind, (power, line) in zip(kinds, results, strict=True):
            click.echo(line)
            if write:
                known = json.loads(_FILE.read_text()) | {kind: power}
                kept = {name: each for name, each in known.items() if each}
                _FILE.write_text(json.dumps(kept, indent=2) + "\n")


if __name__ == "__main__":
    main()
