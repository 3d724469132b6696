"""Each player's chance of winning, as the expert's evaluation has it between two turns."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

import msgspec

from bot.ai.expert.evaluation import Evaluation
from bot.ai.expert.position import SearchContext
from bot.engine import Game

Shares = dict[str, float]

# With these values, these options make a kind of game that is judged by itself.
_KINDS = {
    "turns": ("together",),
    "teams": ("2", "3", "4"),
    "fog": ("on",),
    "goal": ("missions", "capitals", "assassin"),
    "sets": ("fixed",),
    "luck": ("low",),
    "trench": ("on",),
}


def kinds_of(game: Game) -> list[str]:
    """The game's name, and whichever of its modes change how a position is to be judged."""
    options = game.options
    modes = [name for name, values in _KINDS.items() if options.get(name) in values]
    kinds = [options[name] if name == "goal" else name for name in modes]
    kinds += ["share"] * options.get("goal", "").endswith("%")
    kinds += ["cardless"] * (options.get("sets") == "off")
    kinds += ["rounds"] * options.get("rounds", "").isdigit()
    return [game.ruleset.game, *kinds]


@cache
def _sharpness_by_kind() -> dict[str, float]:
    """Only kinds in which `benchmarks.chances` finds the chances true are in the file."""
    document = files("bot.ai").joinpath("chances.json").read_bytes()
    return msgspec.json.decode(document, type=dict[str, float])


def can_be_judged(game: Game) -> bool:
    return all(kind in _sharpness_by_kind() for kind in kinds_of(game))


def chances(game: Game) -> Shares:
    """Of each living player's side, as a turn or a round begins. It may be a player's view."""
    return sharpened(
        game, raw_chances(game), min(map(_sharpness_by_kind().__getitem__, kinds_of(game)))
    )


def raw_chances(game: Game) -> Shares:
    """Of each living player by themselves, before they are calibrated."""
    living, total = game.living, defaultdict[str, float](float)
    on_turn = game.go.player
    # The evaluation looks on as one player's turn ends. With nobody on turn, each is taken so.
    lasts = [living[living.index(on_turn) - 1]] if on_turn in living else living
    for last in lasts:
        context = SearchContext(game, last, unplayed=len(lasts))
        for seat, (chance, _) in Evaluation(context).standings(context.position(game)).items():
            total[context.players[seat]] += chance / len(lasts)
    return {player: total[player] for player in living}


def sharpened(game: Game, own: Shares, power: float) -> Shares:
    """By side. A power below 1 brings the sides' chances nearer to each other."""
    sides = {player: game.rules.allies(game, player) for player in own}
    weights = {side: sum(own.get(each, 0) for each in side) ** power for side in sides.values()}
    return {player: weights[side] / (sum(weights.values()) or 1) for player, side in sides.items()}


def shares_of_armies(game: Game) -> Shares:
    return sharpened(game, {player: game.armies_of(player) for player in game.living}, 1)
