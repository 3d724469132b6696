"""The rules, pure: no Discord, database, clock, pictures or global randomness.

The names in `__all__` are the API for computer players and variants. Everything else is private.
"""

from bot.engine import variants as variants  # Importing the games registers them.
from bot.engine.absence import SetOrders, TimeOut
from bot.engine.attack import Attack, Occupy
from bot.engine.campaign import Campaign
from bot.engine.codec import decode_game, encode_game
from bot.engine.dice import Dice, SeededDice
from bot.engine.flow import Pending, apply, new_game, pending, view
from bot.engine.fortify import Fortify
from bot.engine.kinds import Action, Decision, Event, Ledger, PlayerDecision, Step
from bot.engine.leaving import Resign
from bot.engine.manoeuvres import EndTurn, reachable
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
from bot.engine.placing import Place, Placement
from bot.engine.play import Play, check
from bot.engine.presets import Preset, preset_named, register
from bot.engine.refusal import Refusal
from bot.engine.reinforce import Trade
from bot.engine.rules import RuleModule
from bot.engine.setup_in_turn import Claim
from bot.engine.state import NEUTRAL, UNKNOWN, Game, Outcome, StandingOrders
from bot.engine.terms import Battle, CardTerms, Income, Marker, MoveTerms, Terms, Threat
from bot.engine.words import Noun, Words

__all__ = [
    "NEUTRAL",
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
    "Decision",
    "Dice",
    "EndOffer",
    "EndTurn",
    "Event",
    "Fortify",
    "Game",
    "Income",
    "Ledger",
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
    "Preset",
    "Refusal",
    "Resign",
    "RuleModule",
    "SeededDice",
    "SetOrders",
    "StandingOrders",
    "Step",
    "Terms",
    "Threat",
    "TimeOut",
    "Trade",
    "TradeOffer",
    "Words",
    "apply",
    "blitz_odds",
    "check",
    "decode_game",
    "encode_game",
    "new_game",
    "pending",
    "preset_named",
    "reachable",
    "register",
    "view",
]
