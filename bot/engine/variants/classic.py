"""Classic Risk."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.engine.cards.deck import TerritoryCards
from bot.engine.core.base import Refusal, Step
from bot.engine.core.dice import shuffled
from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.core.presets import Preset
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.core.terms import Income, MoveTerms
from bot.engine.modes.assassin import Assassin
from bot.engine.modes.battle_options import BATTLE_OPTIONS, battle_modules
from bot.engine.modes.capitals import Capitals
from bot.engine.modes.even_start import EvenStart, start_option
from bot.engine.modes.fog import FOG, Fog
from bot.engine.modes.missions import Missions
from bot.engine.modes.sure_end import ROUNDS, SureEnd, goal_option
from bot.engine.modes.teams import TEAMS, Teams
from bot.engine.modes.together import TURNS, Together
from bot.engine.modes.truces import TRUCES, truces_module
from bot.engine.setup.dealing import deal
from bot.engine.setup.starting_armies import PLACEMENT, SETUP, place_starting_armies
from bot.engine.turn.conquest import Conquest
from languages import coded, lazy, local_name, tr
from maps.board import Board

_STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20, 7: 18, 8: 16}
_CLASSIC_TERRITORIES = 42
_FEWEST_REINFORCEMENTS = 3

CLASSIC_OPTIONS = (
    SETUP,
    PLACEMENT,
    Option(
        "neutral",
        "on",
        {
            "on": lazy("With two players, a passive third side holds a third of the board"),
            "off": lazy("Two players share the whole board"),
        },
        applies=lambda options, players: players <= 2 and options.get("teams", "off") == "off",
    ),
    Option(
        "sets",
        "escalating",
        {
            "escalating": lazy("Sets pay 4, 6, 8, 10, 12, 15, then 5 more each time"),
            "capped": lazy("Sets rise in the same way, but never past 95"),
            "fixed": lazy("Sets pay 4, 6 or 8 for three of a kind, and 10 for one of each"),
            "off": lazy("No cards are drawn"),
        },
    ),
    Option(
        "wilds",
        "on",
        {"on": lazy("The deck has two wild cards"), "off": lazy("No wild cards")},
        applies=lambda options, _: options["sets"] != "off",
    ),
    Option(
        "fortify",
        "connected",
        {
            "connected": lazy("One move, along any chain of your territories"),
            "adjacent": lazy("One move, across one border"),
            "anywhere": lazy("One move, between any two of your territories"),
            "earned": lazy("One connected move, and only after a conquest"),
            "earned-anywhere": lazy("One move between any two of yours, and only after a conquest"),
            "unlimited": lazy("Any number of connected moves"),
        },
    ),
)


class ClassicSetup(RuleModule):
    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        super().check_table(board, options, players)
        # Beside a neutral side, the first go at claiming takes three territories.
        if len(board.names) < (4 if _has_neutral(options, players) else players):
            raise Refusal(
                tr(
                    "{title} is too small for {players} players. Choose another map.",
                    title=local_name(board.title),
                    players=players,
                )
            )

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), ShareOutBoard())


def _has_neutral(options: Mapping[str, str], players: int) -> bool:
    return players == 2 and options["neutral"] == "on"


class ShareOutBoard(Step, frozen=True, tag="ShareOutBoard"):
    def run(self, play: Play) -> None:
        game = play.game
        names, players = game.board.names, game.players
        neutral = _has_neutral(game.options, len(players))
        if game.options["setup"] != "claim":
            if neutral:
                deal(play, shuffled(names, play.dice)[: len(names) // 3], [NEUTRAL])
            deal(play, play.game.territories_of(None), players)
        armies = ceil(_STARTING_ARMIES[len(players)] * len(names) / _CLASSIC_TERRITORIES)
        sides = (*players, NEUTRAL) if neutral else players
        place_starting_armies(play, {side: armies - play.game.armies_of(side) for side in sides})


_HELD = coded("held", "{territories}")


class ClassicIncome(RuleModule):
    def income(self, game: Game, player: str) -> tuple[Income, ...]:
        held = len(game.territories_of(player))
        return (
            *super().income(game, player),
            Income(_HELD(count=held), max(held // 3, _FEWEST_REINFORCEMENTS)),
            *(Income(name, game.board.regions[name].bonus) for name in game.regions_of(player)),
        )


class FortifyOption(RuleModule):
    def move_terms(self, game: Game, player: str) -> MoveTerms:
        match game.options["fortify"]:
            case "adjacent":
                return MoveTerms("adjacent")
            case "unlimited":
                return MoveTerms(then="more moves")
            case "earned" | "earned-anywhere" if not game.go.conquered:
                return MoveTerms(ban=tr("In this game you may fortify only after a conquest."))
            case "anywhere" | "earned-anywhere":
                return MoveTerms("anywhere")
        return super().move_terms(game, player)


class ClassicEvenStart(EvenStart):
    def owed_to_seats(self, game: Game) -> Sequence[int]:
        if len(game.players) != 2:
            return ()
        # Without a neutral side between them, the first turn does more harm.
        size = len(game.owners)
        return 0, size // 14 if _has_neutral(game.options, 2) else round(size / 7)


CLASSIC_MODULES = (Conquest, ClassicSetup, ClassicIncome, TerritoryCards, FortifyOption)


def _modules(options: Mapping[str, str]) -> list[type[RuleModule]]:
    if options["goal"] == "missions" and options["teams"] != "off":
        raise Refusal(tr("Secret missions are each player's own, so they do not go with teams."))
    if options["goal"] == "assassin" and options["teams"] != "off":
        raise Refusal(tr("An assassin hunts alone, so that goal does not go with teams."))
    modes = {
        Teams: options["teams"] != "off",
        Missions: options["goal"] == "missions",
        Capitals: options["goal"] == "capitals",
        Assassin: options["goal"] == "assassin",
        SureEnd: True,
        Together: options.get("turns") == "together",
        Fog: options["fog"] == "on",
    }
    return [
        *CLASSIC_MODULES,
        ClassicEvenStart,
        *battle_modules(options),
        *truces_module(options),
        *(mode for mode, chosen in modes.items() if chosen),
    ]


_GOAL = goal_option(
    missions=lazy("Each player has a secret mission, and the first to fulfil theirs wins"),
    capitals=lazy("Each player picks a capital, and whoever holds them all wins"),
    assassin=lazy("Each player has a secret target, and wins if anybody conquers that one"),
)

CLASSIC = Preset(
    "classic",
    lazy("Classic Risk"),
    lazy("Conquer the world"),
    map="classic",
    any_map=True,
    players=range(2, 9),
    options=(
        TURNS,
        *CLASSIC_OPTIONS,
        _GOAL,
        TEAMS,
        FOG,
        ROUNDS,
        TRUCES,
        start_option(),
        *BATTLE_OPTIONS,
    ),
    modules=_modules,
    package=__name__,
)
