"""The parts of set-up that need no player: dealing territories and scattering armies."""

from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from bot.engine.core.base import Refusal
from bot.engine.core.dice import one_of, shuffled
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from languages import local_name, tr
from maps.board import Board

# Starting armies that are still to be placed, by side.
Allowances = dict[str, int]

_FEWEST_EACH = 3


def check_room(board: Board, players: int) -> None:
    if len(board.names) < _FEWEST_EACH * players:
        raise Refusal(
            tr(
                "{title} has {territories} territories, and {players} players need {fewest_each} "
                "each. Choose a bigger map, or play with fewer.",
                title=local_name(board.title),
                territories=len(board.names),
                players=players,
                fewest_each=_FEWEST_EACH,
            )
        )


def deal(play: Play, territories: Sequence[str], sides: Sequence[str], armies: int = 1) -> None:
    """Share territories out at random. The sides that come last get any extra ones."""
    dealt = dict(zip(shuffled(territories, play.dice), cycle(reversed(sides))))
    play.update(
        owners=play.game.owners | dealt, armies=play.game.armies | dict.fromkeys(dealt, armies)
    )
    _break_up_regions(play, list(dealt))


def _break_up_regions(play: Play, dealt: Sequence[str]) -> None:
    """Swap dealt territories until no player has a whole region, or no swap helps."""
    whole = _whole_regions(play.game)
    for name in dealt:
        if play.game.board.region_of.get(name) not in whole:
            continue
        for other in shuffled(dealt, play.dice):
            owners = play.game.owners
            swapped = replace(play.game, owners=owners | {name: owners[other], other: owners[name]})
            if _whole_regions(swapped) < whole:
                play.game, whole = swapped, _whole_regions(swapped)
                break


def _whole_regions(game: Game) -> set[str]:
    held = (name for player in game.players for name in game.regions_of(player))
    return {name for name in held if len(game.board.regions[name].territories) > 1}


def scatter(play: Play, allowances: Allowances) -> None:
    """Put each side's armies on its territories at random."""
    armies = dict(play.game.armies)
    for side, allowance in allowances.items():
        territories = play.game.territories_of(side)
        for _ in range(allowance):
            armies[one_of(territories, play.dice)] += 1
    play.update(armies=armies)
