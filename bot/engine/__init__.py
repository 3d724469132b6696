"""The rules, pure: no Discord, database, clock, pictures or global randomness.

The names in `__all__` are the API for computer players and variants. Everything else is private.
"""

from bot.engine import events
from bot.engine import variants as variants  # Importing the games registers them.
from bot.engine.api import Pending, apply, new_game, pending, view
from bot.engine.cards.sets import next_set_value
from bot.engine.combat.attack import Attack, Occupy
from bot.engine.combat.campaign import Campaign
from bot.engine.combat.odds import Odds, blitz_odds
from bot.engine.combat.rolls import fight
from bot.engine.core.base import (
    Action,
    Decision,
    Event,
    Ledger,
    PlayerDecision,
    PlayerStep,
    Refusal,
    Step,
)
from bot.engine.core.codec import decode_game, encode_game
from bot.engine.core.dice import Dice, SeededDice, one_of, shuffled
from bot.engine.core.offers import (
    AttackOffer,
    Choice,
    ClaimOffer,
    EndOffer,
    MoveOffer,
    OccupyOffer,
    Offer,
    PlaceOffer,
    TradeOffer,
)
from bot.engine.core.options import Option
from bot.engine.core.pacts import Pact, open_attacks, open_targets
from bot.engine.core.play import Play, check, check_owner, check_territories, expect
from bot.engine.core.presets import Preset, preset_named, register
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import NEUTRAL, UNKNOWN, Game, Outcome, StandingOrders
from bot.engine.core.terms import (
    Battle,
    CardTerms,
    Extras,
    Income,
    March,
    Marker,
    MoveTerms,
    Progress,
    Terms,
    Threat,
)
from bot.engine.core.words import Noun, Words, mention
from bot.engine.modes.sure_end import ROUNDS, SureEnd, by_score, goal_option
from bot.engine.modes.truces import TRUCES, truces_module
from bot.engine.modes.truces.truce import Truce, kept_and_broken, truces_in
from bot.engine.plans import steps as steps  # Saved plans name these.
from bot.engine.plans.rehearsal import try_out, write_plan
from bot.engine.setup.dealing import deal, scatter
from bot.engine.setup.in_turn import Claim
from bot.engine.setup.together import DeployTogether
from bot.engine.turn.conquest import Conquest
from bot.engine.turn.elimination import Resign, eliminate_if_landless
from bot.engine.turn.manoeuvres import EndTurn, Fortify, Manoeuvring, reachable
from bot.engine.turn.placing import Place, Placement, place_openly
from bot.engine.turn.reinforce import Reinforcing, Trade
from bot.engine.turn.rounds import end_turn
from bot.engine.turn.timeouts import SetOrders, TimeOut
from bot.engine.variants.classic import CLASSIC_MODULES, CLASSIC_OPTIONS
from languages import lazy, listed, local_name, tr

__all__ = [
    "CLASSIC_MODULES",
    "CLASSIC_OPTIONS",
    "NEUTRAL",
    "ROUNDS",
    "TRUCES",
    "UNKNOWN",
    "Action",
    "Attack",
    "AttackOffer",
    "Battle",
    "Campaign",
    "CardTerms",
    "Choice",
    "Claim",
    "ClaimOffer",
    "Conquest",
    "Decision",
    "DeployTogether",
    "Dice",
    "EndOffer",
    "EndTurn",
    "Event",
    "Extras",
    "Fortify",
    "Game",
    "Income",
    "Ledger",
    "Manoeuvring",
    "March",
    "Marker",
    "MoveOffer",
    "MoveTerms",
    "Noun",
    "Occupy",
    "OccupyOffer",
    "Odds",
    "Offer",
    "Option",
    "Outcome",
    "Pact",
    "Pending",
    "Place",
    "PlaceOffer",
    "Placement",
    "Play",
    "PlayerDecision",
    "PlayerStep",
    "Preset",
    "Progress",
    "Refusal",
    "Reinforcing",
    "Resign",
    "RuleModule",
    "SeededDice",
    "SetOrders",
    "StandingOrders",
    "Step",
    "SureEnd",
    "Terms",
    "Threat",
    "TimeOut",
    "Trade",
    "TradeOffer",
    "Truce",
    "Words",
    "apply",
    "blitz_odds",
    "by_score",
    "check",
    "check_owner",
    "check_territories",
    "deal",
    "decode_game",
    "eliminate_if_landless",
    "encode_game",
    "end_turn",
    "events",
    "expect",
    "fight",
    "goal_option",
    "kept_and_broken",
    "lazy",
    "listed",
    "local_name",
    "mention",
    "new_game",
    "next_set_value",
    "one_of",
    "open_attacks",
    "open_targets",
    "pending",
    "place_openly",
    "preset_named",
    "reachable",
    "register",
    "scatter",
    "shuffled",
    "tr",
    "truces_in",
    "truces_module",
    "try_out",
    "view",
    "write_plan",
]
