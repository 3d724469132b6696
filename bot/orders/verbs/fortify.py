"""/fortify."""

from collections.abc import Iterator, Sequence

from bot.engine import Action, Fortify, Game, Manoeuvring, MoveOffer, Refusal, check, expect
from bot.engine.combat.campaign import half_of
from bot.engine.turn.manoeuvres import cannot_fortify
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import neediest_targets, offered, rank_stacks
from bot.orders.verb import (
    PIECE_KEYWORDS,
    Namer,
    Question,
    Verb,
    amount_of,
    path_in,
    pieces_written,
    take_pieces,
)
from languages import lazy, local_name, tr


def _build_fortify(game: Game, player: str, parts: Sequence[Part]) -> Action:
    if any(part.word == "skip" for part in parts):
        raise Refusal(tr("To end your turn without moving, use `/end`."))
    pieces, parts = take_pieces(parts)
    amounts = [amount for part in parts if (amount := amount_of(part)) is not None]
    path = path_in(parts)
    if len(path) != 2 or len(amounts) > 1:
        raise Refusal(tr("Say where from, where to, and how many."))
    origin, target = path
    most = game.armies[origin] - 1
    named = {"all": most, "half": half_of(most), "min": 1}
    if any(part.word == "keep" for part in parts):
        if not amounts or not isinstance(amounts[0], int):
            raise Refusal(tr("Say how many stay behind: `leave 3`."))
        return Fortify(player, origin, target, game.armies[origin] - amounts[0], pieces)
    if amounts:
        armies = amounts[0] if isinstance(amounts[0], int) else named[amounts[0]]
        return Fortify(player, origin, target, armies, pieces)
    likely = [Fortify(player, origin, target, n, pieces) for n in dict.fromkeys(named.values())]
    check(game, likely[0])
    if len(likely) > 1:
        raise Question(
            tr(
                "How many go from {origin} to {target}? From 1 to {most} can.",
                origin=local_name(origin),
                target=local_name(target),
                most=most,
            ),
            likely,
        )
    return likely[0]


def _likely_moves(game: Game, player: str) -> Iterator[Action]:
    for offer in rank_stacks(game, offered(game, player, MoveOffer)):
        for target in neediest_targets(game, offer.origin):
            yield Fortify(player, offer.origin, target, offer.most)


def _write_fortify(action: Fortify, game: Game, name: Namer) -> str:
    move = f"{name(action.origin)} {spelt('to')} {name(action.target)} {action.armies}"
    return move + pieces_written(game, action.pieces)


FORTIFY = Verb(
    "fortify",
    lazy("Move armies between your own territories"),
    lazy("Peru Brazil 4, or Peru Brazil all"),
    Fortify,
    _build_fortify,
    _write_fortify,
    _likely_moves,
    keywords={
        **PIECE_KEYWORDS,
        "move": FILLER,
        "min": "min",
        **dict.fromkeys(("keep", "leave", "leaving"), "keep"),
        **dict.fromkeys(("skip", "none", "nothing"), "skip"),
    },
    check_moment=lambda game, player: expect(game, Manoeuvring, player, cannot_fortify(game)),
)
