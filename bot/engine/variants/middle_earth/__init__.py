"""Middle-earth: leaders, strongholds and adventure cards, until the Fellowship's walk is over."""

from bot.engine.cards.deck import TerritoryCards
from bot.engine.core.presets import Preset
from bot.engine.core.words import Noun, Words
from bot.engine.modes.battle_options import BATTLE_OPTIONS, battle_modules
from bot.engine.modes.even_start import start_option
from bot.engine.modes.sure_end import ROUNDS, SureEnd, goal_option
from bot.engine.modes.truces import TRUCES, truces_module
from bot.engine.setup.starting_armies import PLACEMENT
from bot.engine.turn.conquest import Conquest
from bot.engine.variants.classic import ClassicIncome
from bot.engine.variants.middle_earth.advantages import Advantages
from bot.engine.variants.middle_earth.adventures.card_list import CARDS
from bot.engine.variants.middle_earth.adventures.playing import Adventures, Discard, PlayCard
from bot.engine.variants.middle_earth.features import (
    BATTALION,
    LEADER,
    FixedSets,
    Landmarks,
    Strongholds,
)
from bot.engine.variants.middle_earth.fellowship import Fellowship
from bot.engine.variants.middle_earth.leaders import Leaders, NewLeaders, PlaceLeader
from bot.engine.variants.middle_earth.scoring import Scoring
from bot.engine.variants.middle_earth.sides import SETUP, LaterSeats, Sides
from languages import lazy

__all__ = ["CARDS", "MIDDLE_EARTH", "Discard", "PlaceLeader", "PlayCard"]

# Each adds its steps after those of the one before, so this is also the order of a turn.
_MODULES = (
    Conquest,
    Sides,
    ClassicIncome,
    Landmarks,
    Strongholds,
    TerritoryCards,
    FixedSets,
    Leaders,
    Adventures,
    Advantages,
    NewLeaders,
    Fellowship,
    Scoring,
    SureEnd,
)

MIDDLE_EARTH = Preset(
    "middle-earth",
    lazy("Middle-earth"),
    lazy("Hold the most when the Ring reaches the fire"),
    map="middle-earth",
    players=range(2, 5),
    options=(
        SETUP,
        PLACEMENT,
        goal_option(),
        ROUNDS,
        TRUCES,
        start_option(most_players=3),
        *BATTLE_OPTIONS,
    ),
    modules=lambda options: (
        *_MODULES,
        LaterSeats,
        *battle_modules(options),
        *truces_module(options),
    ),
    package=__name__,
    lacks={"turns": lazy("Adventure cards and the Fellowship need one turn to follow another.")},
    words=Words(army=BATTALION, region=Noun("region", "regions"), piece=LEADER),
)
