"""Every kind of order."""

from bot.engine import EndTurn
from bot.engine.modes.capitals import ChooseCapital
from bot.games.middle_earth.verbs import DISCARD, LEADER, PLAY
from bot.games.zombies.verbs import EVACUATE, STRIKE
from bot.orders.verb import Verb
from bot.orders.verbs.attack import ATTACK, OCCUPY
from bot.orders.verbs.fortify import FORTIFY
from bot.orders.verbs.picking import picking_verb
from bot.orders.verbs.place import CLAIM, PLACE
from bot.orders.verbs.trade import TRADE

CAPITAL = picking_verb("capital", "Capitals: choose yours", "Brazil", ChooseCapital)
END = Verb(
    "end",
    "End your turn",
    "",
    EndTurn,
    lambda game, player, parts: EndTurn(player),
    lambda game, player: (),
)

# The orders that take a text.
WORDY_VERBS = (
    CLAIM,
    TRADE,
    PLACE,
    ATTACK,
    OCCUPY,
    FORTIFY,
    EVACUATE,
    STRIKE,
    LEADER,
    PLAY,
    DISCARD,
    CAPITAL,
)
VERBS = {verb.name: verb for verb in (*WORDY_VERBS, END)}
