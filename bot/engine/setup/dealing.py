"""The parts of set-up that need no player: dealing territories and scattering armies."""

from collections.abc import Sequence
from itertools import cycle

from bot.engine.core.dice import one_of, shuffled
from bot.engine.core.play import Play

# Starting armies that are still to be placed, by side.
Allowances = dict[str, int]


def deal(play: Play, territories: Sequence[str], sides: Sequence[str], armies: int = 1) -> None:
    """Share territories out at random. The sides that come last get any extra ones."""
    dealt = dict(zip(shuffled(territories, play.dice), cycle(reversed(sides))))
    play.update(
        owners=play.game.owners | dealt, armies=play.game.armies | dict.fromkeys(dealt, armies)
    )


def scatter(play: Play, allowances: Allowances) -> None:
    """Put each side's armies on its territories at random."""
    armies = dict(play.game.armies)
    for side, allowance in allowances.items():
        territories = play.game.territories_of(side)
        for _ in range(allowance):
            armies[one_of(territories, play.dice)] += 1
    play.update(armies=armies)
