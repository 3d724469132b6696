"""The rules, pure: no Discord, database, clock, pictures or global randomness.

The names in `__all__` are the API for computer players and variants. Everything else is private.
"""

from bot.engine import events
from bot.engine import variants as variants  # Importing the games registers them.
from bot.engine.absence import SetOrders, TimeOut
from bot.engine.attack import Attack, Occupy
from bot.engine.campaign import Campaign
from bot.engine.codec import decode_game, encode_game
from bot.engine.combat import fight
from bot.engine.dealing import deal, scatter
from bot.engine.dice import Dice, SeededDice, one_of, shuffled
from bot.engine.flow import Pending, apply, new_game, pending, view
from bot.engine.fortify import Fortify
from bot.engine.kinds import Action, Decision, Event, Ledger, PlayerDecision, Step
from bot.engine.leaving import Resign, eliminate_if_landless
from bot.engine.manoeuvres import EndTurn, Manoeuvring, reachable
from bot.engine.odds import Odds, blitz_odds
from bot.engine.offers import (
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
from bot.engine.options import Option
from bot.engine.placing import Place, Placement, place_openly
from bot.engine.play import Play, check, check_owner, check_territories, expect
from bot.engine.presets import Preset, preset_named, register
from bot.engine.refusal import Refusal
from bot.engine.reinforce import Reinforcing, Trade
from bot.engine.rules import RuleModule
from bot.engine.setup_in_turn import Claim
from bot.engine.setup_together import DeployTogether
from bot.engine.state import NEUTRAL, UNKNOWN, Game, Outcome, StandingOrders
from bot.engine.terms import Battle, CardTerms, Income, Marker, MoveTerms, Terms, Threat
from bot.engine.turns import PlayerStep, end_turn
from bot.engine.variants.classic import CLASSIC_MODULES, CLASSIC_OPTIONS
from bot.engine.variants.common import Conquest
from bot.engine.variants.sure_end import ROUNDS, SureEnd, by_score, goal_option
from bot.engine.words import Noun, Words, listed, mention

__all__ = [
    "CLASSIC_MODULES",
    "CLASSIC_OPTIONS",
    "NEUTRAL",
    "ROUNDS",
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
    "Fortify",
    "Game",
    "Income",
    "Ledger",
    "Manoeuvring",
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
    "Pending",
    "Place",
    "PlaceOffer",
    "Placement",
    "Play",
    "PlayerDecision",
    "PlayerStep",
    "Preset",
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
    "listed",
    "mention",
    "new_game",
    "one_of",
    "pending",
    "place_openly",
    "preset_named",
    "reachable",
    "register",
    "scatter",
    "shuffled",
    "view",
]
