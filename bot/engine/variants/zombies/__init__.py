"""Zombie Hordes: classic Risk, with a side that runs itself."""

from typing import ClassVar

from bot.engine.core.base import Event, Step
from bot.engine.core.offers import Choice
from bot.engine.core.play import Play
from bot.engine.core.presets import Preset
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Extras, March, Marker, Progress, Threat
from bot.engine.core.words import Noun
from bot.engine.events import Conquered, Placed, Traded, TurnStarted
from bot.engine.modes.battle_options import BATTLE_OPTIONS, battle_modules
from bot.engine.modes.even_start import start_option
from bot.engine.modes.sure_end import ROUNDS, SureEnd, goal_option
from bot.engine.modes.truces import TRUCES, truces_module
from bot.engine.variants.classic import CLASSIC_MODULES, CLASSIC_OPTIONS, ClassicEvenStart
from bot.engine.variants.zombies.evacuation import evacuations
from bot.engine.variants.zombies.forecast import hordes_to_be, marches
from bot.engine.variants.zombies.hordes import Strike, may_strike
from bot.engine.variants.zombies.parting import FightingZombies
from bot.engine.variants.zombies.state import ZOMBIES, ZombieState, amend, hordes
from bot.engine.variants.zombies.targets import likely_targets
from bot.engine.variants.zombies.zombie_turn import ZOMBIE_TURN
from languages import lazy, local_name, tr

_HORDE = Noun("Horde", "Hordes")


class Zombies(RuleModule):
    provides: ClassVar[str | None] = ZOMBIES

    def round_end_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().round_end_steps(game), *ZOMBIE_TURN)

    def attack_ban(self, game: Game, origin: str, target: str) -> str | None:
        state = game.ledger(ZombieState)
        if target in state.hordes:
            return tr(
                "A Horde holds {target}, and cannot be invaded. Only a strike can hurt it.",
                target=local_name(target),
            )
        if origin in state.entered:
            return tr(
                "{origin} was empty until this turn, so no attack can start from it yet.",
                origin=local_name(origin),
            )
        return super().attack_ban(game, origin, target)

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, TurnStarted):
            play.record(ZombieState(play.game.ledger(ZombieState).hordes))
        elif isinstance(event, Placed | Traded):
            amend(play, turn_begun=True)
        elif isinstance(event, Conquered) and event.loser is None:
            amend(play, entered=(*play.game.ledger(ZombieState).entered, event.target))

    def choices(self, game: Game, player: str) -> tuple[Choice, ...]:
        strikes = [
            Choice(
                tr(
                    "The Horde in {territory} ({points} left)",
                    territory=local_name(territory),
                    points=points,
                ),
                Strike(player, territory),
                tr("Strike at a Horde"),
                tr("A strike ends your turn, with no reinforcements"),
            )
            for territory, points in hordes(game).items()
            if may_strike(game)
        ]
        return (*super().choices(game, player), *strikes, *evacuations(game, player))

    def markers(self, game: Game) -> tuple[Marker, ...]:
        marked = [
            Marker(
                territory,
                "horde",
                tr("a Horde with {points} of its Undead Points", points=points),
                points,
            )
            for territory, points in hordes(game).items()
        ]
        return (*super().markers(game), *marked)

    def threats(self, game: Game) -> tuple[Threat, ...]:
        threats = [
            Threat(ZOMBIES, origin, target)
            for origin in game.territories_of(ZOMBIES)
            for target in likely_targets(game, origin)
        ]
        return (*super().threats(game), *threats)

    def forecast(self, game: Game) -> tuple[March, ...]:
        return tuple(marches(game))

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        return (*super().progress(game, viewer), *hordes_to_be(game))

    def extras(self, game: Game, side: str) -> Extras:
        count = len(hordes(game)) if side == ZOMBIES else 0
        return Extras(things=(_HORDE(count),)) if count else super().extras(game, side)


ZOMBIE_HORDES = Preset(
    "zombies",
    lazy("Zombie Hordes"),
    lazy("Conquer the world before the dead do"),
    map="classic",
    any_map=True,
    players=range(2, 9),
    options=(*CLASSIC_OPTIONS, goal_option(), ROUNDS, TRUCES, start_option(), *BATTLE_OPTIONS),
    modules=lambda options: (
        *CLASSIC_MODULES,
        Zombies,
        FightingZombies,
        SureEnd,
        ClassicEvenStart,
        *battle_modules(options),
        *truces_module(options),
    ),
    package=__name__,
    lacks={
        "turns": lazy("Parting rolls and strikes at a Horde are decided roll by roll, in turn.")
    },
)
