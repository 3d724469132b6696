"""Good and evil: who is which, and where that has them start."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.core.base import Event, Ledger, Step
from bot.engine.core.dice import shuffled
from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.modes.even_start import EvenStart
from bot.engine.setup.dealing import deal
from bot.engine.setup.starting_armies import place_starting_armies
from languages import lazy, local_name

GoodOrEvil = Literal["good", "evil"]

SETUP = Option(
    "setup",
    "auto",
    {
        "auto": lazy("The board is dealt, and battalions and leaders are placed for you"),
        "claim": lazy("Players claim what is left in turn, then place. Takes days by chat"),
    },
)

_MORE_BATTALIONS = {2: 60, 3: 52, 4: 45}
_NEUTRAL_TERRITORIES = 21
_NEUTRAL_BATTALIONS = 2
# With three players, the good one has twice the home lands of either evil one.
_EXTRA_FOR_EACH_EVIL = 8


class Allegiance(Ledger, frozen=True, tag="Allegiance"):
    good: tuple[str, ...] = ()


class SidesTaken(Event, frozen=True, tag="SidesTaken"):
    good: tuple[str, ...]
    evil: tuple[str, ...]


def side_of(game: Game, player: str) -> GoodOrEvil:
    return "good" if player in game.ledger(Allegiance).good else "evil"


class Sides(RuleModule):
    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), TakeSides())

    def labels(self, game: Game, player: str) -> tuple[str, ...]:
        return (*super().labels(game, player), local_name(side_of(game, player)))


class TakeSides(Step, frozen=True, tag="TakeSides"):
    def run(self, play: Play) -> None:
        players = play.game.players
        drawn = shuffled(players, play.dice)
        good, evil = tuple(drawn[: len(players) // 2]), tuple(drawn[len(players) // 2 :])
        play.record(Allegiance(good))
        play.emit(SidesTaken(good, evil))

        deal(play, _home_lands(play.game, "good"), good)
        deal(play, _home_lands(play.game, "evil"), evil)
        others = shuffled(play.game.territories_of(None), play.dice)
        if len(players) == 2:
            deal(play, others[:_NEUTRAL_TERRITORIES], [NEUTRAL], _NEUTRAL_BATTALIONS)
        elif len(players) == 3:
            deal(play, others[: _EXTRA_FOR_EACH_EVIL * len(evil)], evil)
        place_starting_armies(play, dict.fromkeys(players, _MORE_BATTALIONS[len(players)]))


def _home_lands(game: Game, side: GoodOrEvil) -> list[str]:
    territories = game.board.territories
    return [name for name in territories if territories[name].features.get("side") == side]


class LaterSeats(EvenStart):
    def owed_to_seats(self, game: Game) -> Sequence[int]:
        return {2: (0, 3), 3: (0, 1, 3)}.get(len(game.players), ())
