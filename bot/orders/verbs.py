"""Every kind of order."""

from bot.engine import EndTurn
from bot.engine.variants.capitals import ChooseCapital
from bot.orders.attacking import ATTACK, OCCUPY
from bot.orders.middle_earth import DISCARD, LEADER, PLAY
from bot.orders.moving import FORTIFY
from bot.orders.picking import picking_verb
from bot.orders.placing import CLAIM, PLACE
from bot.orders.trading import TRADE
from bot.orders.verb import Verb
from bot.orders.zombies import EVACUATE, STRIKE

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
