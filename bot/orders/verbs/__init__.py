"""The kinds of order that every game has, and those for a game's own choices."""

import zlib
from collections.abc import Sequence
from typing import Any

from bot.engine import Action, Choice, EndTurn, Game, Refusal
from bot.engine.core.codec import to_json
from bot.orders.parsing.phrases import Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import chosen_among, offered
from bot.orders.verb import Namer, Verb, path_in
from bot.orders.verbs.attack import ATTACK, OCCUPY
from bot.orders.verbs.fortify import FORTIFY
from bot.orders.verbs.place import CLAIM, PLACE
from bot.orders.verbs.trade import TRADE
from languages import Wording, lazy, tr

END = Verb(
    "end",
    lazy("End your turn, or say that your plan is ready"),
    "",
    EndTurn,
    lambda game, player, parts: EndTurn(player),
    lambda action, game, name: "",
)

COMMON_VERBS = (CLAIM, TRADE, PLACE, ATTACK, OCCUPY, FORTIFY)


def verb_for(kind: type[Action], name: str, description: Wording, example: Wording) -> Verb:
    """A slash command for an action whose fields after `player` are all territories."""
    fields = kind.__struct_fields__[1:]

    def build(game: Game, player: str, parts: Sequence[Part]) -> Action:
        path = path_in(parts)
        if len(path) != len(fields) or any(part.number is not None for part in parts):
            if len(fields) == 1:
                raise Refusal(
                    tr(
                        "Name one {territory}, and nothing else.",
                        territory=game.words.territory.singular,
                    )
                )
            raise Refusal(
                tr(
                    "Name {territories}, and nothing else.",
                    territories=game.words.territory(len(fields)),
                )
            )
        return kind(player, *path)

    def write(action: Any, game: Game, named: Namer) -> str:
        return f" {spelt('to')} ".join(named(getattr(action, field)) for field in fields)

    return Verb(
        name, description, example, kind, build, write, lambda g, p: chosen_among(g, p, kind)
    )


def _checksum(action: Action) -> tuple[int, int]:
    """In two numbers, because a number in an order has at most six digits."""
    return divmod(zlib.crc32(to_json(action)), 10**6)


def _find_choice(game: Game, player: str, parts: Sequence[Part]) -> Action:
    for choice in offered(game, player, Choice):
        if _checksum(choice.action) == tuple(part.number for part in parts):
            return choice.action
    raise Refusal(tr("That move is no longer on offer. `/turn` shows what is."))


# What a button carries for a choice that has no verb. It is no slash command.
CHOICE = Verb(
    "choice",
    "",
    "",
    Action,
    _find_choice,
    lambda action, game, name: "{} {}".format(*_checksum(action)),
)
