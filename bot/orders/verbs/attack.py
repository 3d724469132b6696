"""/attack and /occupy."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from bot.engine import Action, Attack, Campaign, Game, Occupy, OccupyOffer, Offer, Refusal, check
from bot.engine.combat.attack import CANNOT_ATTACK, CANNOT_MOVE_IN, Occupying
from bot.engine.combat.campaign import Amount, armies_for
from bot.engine.core.play import expect, is_legal
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.orders.parsing.phrases import FILLER, Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import offered, rank_attacks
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
from languages import joined, lazy, local_name, tr

_MOST_DICE = 3


def draft_attack(game: Game, player: str, parts: Sequence[Part]) -> Attack | Campaign:
    """The attack as it was typed. Its `dice` may be a number that cannot be dice."""
    pieces, parts = take_pieces(parts)
    given: dict[str, int | str] = {}
    setting = "dice"
    for part in parts:
        if part.word in ("keep", "move") and setting == "dice":
            setting = part.word
        elif (amount := amount_of(part)) is not None:
            if setting in given:
                raise Refusal(
                    tr("That is one number too many. After the dice, say `keep` or `move`.")
                )
            given[setting], setting = amount, "dice"
    dice, keep, move = given.get("dice"), given.get("keep"), given.get("move")
    if setting != "dice" or isinstance(keep, str):
        raise Refusal(tr("Say how many: `keep 4`, `move 5` or `move all`."))
    path = path_in(parts)
    if len(path) < 2:
        likely = [a for a in _likely_attacks(game, player) if set(path) <= {a.origin, a.target}]
        raise Question(tr("Name where to attack from, then where to."), likely)
    if isinstance(dice, str):
        likely = [Attack(player, path[0], path[1], blitz=blitz) for blitz in (True, False)]
        check(game, likely[0])
        raise Question(
            tr("Does `{dice}` mean a blitz, or one roll of the most dice?", dice=dice), likely
        )
    blitz = keep is not None or any(part.word == "blitz" for part in parts)
    if len(path) == 2 and move is None:
        return Attack(player, path[0], path[1], dice, blitz, keep, pieces)
    moving = cast(Amount, "all" if move is None else move)
    return Campaign(player, tuple(path), moving, dice, blitz, keep, pieces)


def _build_attack(game: Game, player: str, parts: Sequence[Part]) -> Action:
    attack = draft_attack(game, player, parts)
    if attack.dice is not None and attack.dice > _MOST_DICE:
        raise _what_the_number_could_mean(game, attack, attack.dice)
    if isinstance(attack, Attack) and game.owners[attack.origin] != player:
        turned_round = replace(attack, origin=attack.target, target=attack.origin)
        if is_legal(game, turned_round):
            raise Question(
                tr(
                    "{origin} is not yours. Your own comes first.", origin=local_name(attack.origin)
                ),
                [turned_round],
            )
    return attack


def _what_the_number_could_mean(game: Game, attack: Attack | Campaign, number: int) -> Question:
    one_roll = replace(attack, dice=None, blitz=False, keep=None)
    check(game, one_roll)
    origin = attack.origin if isinstance(attack, Attack) else attack.path[0]
    armies, army = game.armies[origin], game.words.army
    blitz = replace(one_roll, blitz=True, keep=armies - number if number < armies - 1 else None)
    cause = tr(
        "Only 1, 2 or 3 can be dice, and {origin} has {armies}.",
        origin=local_name(origin),
        armies=army(armies),
    )
    question = tr(
        "Do you mean a blitz with {armies}, or one roll of the most dice?", armies=army(number)
    )
    if number >= armies:
        question = tr(
            "Do you mean a blitz with all {armies} that can attack, or one roll of the most dice?",
            armies=army(armies - 1),
        )
    return Question(
        joined([cause, question]),
        [action for action in (blitz, one_roll) if is_legal(game, action)],
    )


def _likely_attacks(game: Game, player: str) -> Iterator[Attack]:
    for offer in rank_attacks(game, offered(game, player, Offer)):
        if game.armies[offer.target]:
            yield Attack(player, offer.origin, offer.target, blitz=True)
        yield Attack(player, offer.origin, offer.target)


def _manner(action: Attack | Campaign, game: Game) -> str:
    dice = f" {action.dice}" if action.dice else ""
    keep = f" {spelt('keep')} {action.keep}" if action.keep else ""
    blitz = f" {spelt('blitz')}" if action.blitz else ""
    return f"{dice}{blitz}{keep}{pieces_written(game, action.pieces)}"


def _write_attack(action: Attack | Campaign, game: Game, name: Namer) -> str:
    to = f" {spelt('to')} "
    if isinstance(action, Attack):
        return to.join(map(name, (action.origin, action.target))) + _manner(action, game)
    is_usual = action.move == "all" and len(action.path) > 2
    move = "" if is_usual else f" {spelt('move')} {spelt(str(action.move))}"
    return to.join(map(name, action.path)) + _manner(action, game) + move


ATTACK = Verb(
    "attack",
    lazy("Attack: roll once, or blitz until it falls"),
    lazy("Alaska Kamchatka 3, or Alaska Kamchatka Japan blitz"),
    Attack,
    _build_attack,
    _write_attack,
    _likely_attacks,
    keywords={
        **PIECE_KEYWORDS,
        **dict.fromkeys(("dice", "die", "d", "roll", "rolling"), FILLER),
        **dict.fromkeys(("keep", "keeping", "leave", "leaving", "until"), "keep"),
        **dict.fromkeys(("move", "moving"), "move"),
        "blitz": "blitz",
        "min": "min",
    },
    check_moment=lambda game, player: expect(game, Manoeuvring, player, CANNOT_ATTACK),
    other_kinds=(Campaign,),
)


def _build_occupy(game: Game, player: str, parts: Sequence[Part]) -> Action:
    (offer,) = offered(game, player, OccupyOffer)
    amounts = [amount for part in parts if (amount := amount_of(part)) is not None]
    elsewhere = [p for p in parts if p.name not in (None, offer.origin, offer.target)]
    if len(amounts) != 1 or elsewhere:
        question = tr(
            "Say how many move into {target}: {least} to {most}.",
            target=local_name(offer.target),
            least=offer.least,
            most=offer.most,
        )
        raise Question(question, list(_likely_occupations(game, player)))
    if isinstance(amounts[0], int):
        return Occupy(player, amounts[0])
    return Occupy(player, armies_for(offer, cast(Amount, amounts[0])))


def _likely_occupations(game: Game, player: str) -> Iterator[Action]:
    for offer in offered(game, player, OccupyOffer):
        usual = (offer.most, armies_for(offer, "half"), offer.least)
        for armies in dict.fromkeys((*usual, *range(offer.least, offer.most)[:30])):
            yield Occupy(player, armies)


OCCUPY = Verb(
    "occupy",
    lazy("Move into what you have just conquered"),
    lazy("3, all, half or min"),
    Occupy,
    _build_occupy,
    lambda action, game, name: str(action.armies),
    _likely_occupations,
    keywords={"move": FILLER, **dict.fromkeys(("min", "minimum", "fewest", "least"), "min")},
    check_moment=lambda game, player: expect(game, Occupying, player, CANNOT_MOVE_IN),
)
