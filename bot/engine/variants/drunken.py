"""Drunken Risk: a pub crawl with no borders, cards or continents."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.core.base import Step
from bot.engine.core.dice import shuffled
from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.core.presets import Preset
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Battle, Income, Marker, MoveTerms, Terms
from bot.engine.core.words import Noun, Words
from bot.engine.modes.battle_options import BATTLE_OPTIONS, battle_modules
from bot.engine.modes.even_start import EvenStart, start_option
from bot.engine.modes.sure_end import ROUNDS, SureEnd, goal_option
from bot.engine.modes.together import TURNS, Together
from bot.engine.modes.truces import TRUCES, truces_module
from bot.engine.setup.dealing import deal, scatter
from bot.engine.setup.together import DeployTogether
from bot.engine.turn.conquest import Conquest
from languages import coded, lazy, local_name, tr

_DRUNKS_PER_BAR = 3
_ROUNDS_BETWEEN_RISES = 4
_FEWEST_NEW_DRUNKS = 3


_THE_MINIMUM = coded("minimum", "{territories} (the minimum)")
_SO_MANY_EACH = coded("each", "{territories} at {each} each")


class PubCrawl(RuleModule):
    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), DealBars())

    def income(self, game: Game, player: str) -> tuple[Income, ...]:
        if game.round <= 1:
            return ()
        bars = len(game.territories_of(player))
        each = (game.round - 1) // _ROUNDS_BETWEEN_RISES + 1
        if bars * each < _FEWEST_NEW_DRUNKS:
            return (Income(_THE_MINIMUM(count=bars), _FEWEST_NEW_DRUNKS),)
        return (Income(_SO_MANY_EACH(count=bars, each=each), bars * each),)

    def attack_ban(self, game: Game, origin: str, target: str) -> str | None:
        if game.owners[target] is None:
            return tr(
                "{target} is closed tonight. Choose a rival's bar.", target=local_name(target)
            )
        return super().attack_ban(game, origin, target)

    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        return replace(super().battle_terms(game, battle), attack_dice=1, defence_dice=1)

    def move_terms(self, game: Game, player: str) -> MoveTerms:
        return MoveTerms("anywhere", then="anything")

    def markers(self, game: Game) -> tuple[Marker, ...]:
        closed = (Marker(bar, "closed", tr("closed")) for bar in game.territories_of(None))
        return (*super().markers(game), *closed)


class DrunkenEvenStart(EvenStart):
    def owed_to_seats(self, game: Game) -> Sequence[int]:
        return (0, 2) if len(game.players) == 2 else ()


class DealBars(Step, frozen=True, tag="DealBars"):
    def run(self, play: Play) -> None:
        game = play.game
        each = len(game.owners) // len(game.players)
        open_bars = shuffled(game.board.names, play.dice)[: each * len(game.players)]
        deal(play, open_bars, game.players)
        spare = dict.fromkeys(game.players, each * (_DRUNKS_PER_BAR - 1))
        if game.options["setup"] == "auto":
            scatter(play, spare)
        else:
            play.push(DeployTogether(spare))


_SETUP = Option(
    "setup",
    "auto",
    {
        "auto": lazy("The bars are dealt and the drunks are spread at random"),
        "deal": lazy("The bars are dealt, and players spread their own drunks"),
    },
)


def _modules(options: Mapping[str, str]) -> list[type[RuleModule]]:
    together = [Together] if options.get("turns") == "together" else []
    return [
        Conquest,
        PubCrawl,
        DrunkenEvenStart,
        SureEnd,
        *battle_modules(options),
        *truces_module(options),
        *together,
    ]


DRUNKEN = Preset(
    "drunken",
    lazy("Drunken Risk"),
    lazy("A short pub crawl"),
    map="pub-crawl",
    players=range(2, 5),
    options=(
        TURNS,
        _SETUP,
        goal_option(),
        replace(ROUNDS, default="15"),
        TRUCES,
        start_option(),
        *BATTLE_OPTIONS,
    ),
    modules=_modules,
    package=__name__,
    words=Words(
        army=Noun("drunk", "drunks"),
        territory=Noun("bar", "bars"),
        battle=Noun("brawl", "brawls"),
        attacks=lazy("starts a brawl in"),
        fortify=lazy("move drunks"),
    ),
)
