"""The kinds of order that every game has."""

from bot.engine import EndTurn
from bot.orders.verb import Verb
from bot.orders.verbs.attack import ATTACK, OCCUPY
from bot.orders.verbs.fortify import FORTIFY
from bot.orders.verbs.place import CLAIM, PLACE
from bot.orders.verbs.trade import TRADE

END = Verb(
    "end",
    "End your turn, or say that your plan is ready",
    "",
    EndTurn,
    lambda game, player, parts: EndTurn(player),
    lambda action, game, name: "",
)

COMMON_VERBS = (CLAIM, TRADE, PLACE, ATTACK, OCCUPY, FORTIFY)
