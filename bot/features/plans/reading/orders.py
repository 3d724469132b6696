"""Reading one order, as it would be typed after its slash, as a step of a plan."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace

from bot.engine import Action, Attack, Campaign, Game, Place, Placement, Refusal
from bot.engine.combat.campaign import Amount
from bot.engine.combat.rolls import check_limits
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import (
    Advance,
    ClaimList,
    MoveIn,
    PlaceSafely,
    PlanStep,
    Steps,
    TradeBest,
    Transfer,
)
from bot.engine.plans.writing import may_amend
from bot.orders.parsing.phrases import Part
from bot.orders.parsing.reading import check_known, check_unmistakable, cut, read_order
from bot.orders.verb import Verb, amount_of, names_in, path_in, take_pieces
from bot.orders.verbs.attack import draft_attack
from bot.orders.verbs.place import PLACE, placements_in
from bot.orders.verbs.trade import TRADE
from languages import tr

_OR_GO_ON = re.compile(r"\bor +go +on\b", re.IGNORECASE)
_THRESHOLD = re.compile(
    r"(?:\bif\b\D{0,12}?|\b(?=[0-9.]{1,6} ?%))([0-9]{1,4}(?:\.[0-9]+)?) *(?:%|percent\b)?",
    re.IGNORECASE,
)


def read_step(verb: Verb, text: str, seen: Game, player: str, earlier: Steps) -> Action:
    if not seen.round:
        return _for_set_up(verb, text, seen, player)
    # These two amend the step before them, so they are read in the position before that.
    amends = {"place": Place, "occupy": Advance}.get(verb.name)
    if amends and earlier and isinstance(earlier[-1], amends) and may_amend(seen, player, earlier):
        if amends is Advance:
            return _move_in(seen, player, _plain_parts(verb, text, seen))
        earlier = earlier[:-1]
    position = preview(seen, player, earlier).game
    asked = _THRESHOLD.search(text) if verb.name == "attack" else None
    if asked and ("." in asked[1] or int(asked[1]) > 100):
        raise Refusal(tr("A threshold is a whole number, from `if 0%` to `if 100%`."))
    reader = replace(verb, build=_BUILDERS.get(verb.name, verb.build))
    text, goes_on = _OR_GO_ON.subn(" ", text.replace(asked[0], " ") if asked else text)
    step = read_order(reader, text, position, player)
    if isinstance(step, Advance):
        return replace(step, threshold=int(asked[1]) if asked else None, go_on=bool(goes_on))
    return step


def as_move(step: Action, position: Game) -> Action:
    """The plain move whose order would be read as this step."""
    if isinstance(step, Advance):
        return Campaign(step.player, step.path, step.move, step.dice, True, step.keep, step.pieces)
    return step.bent(position) if isinstance(step, PlanStep) else step


def _plain_parts(verb: Verb, text: str, seen: Game) -> list[Part]:
    phrases = cut(verb, text, seen)
    check_known(phrases)
    for phrase in phrases:
        check_unmistakable(phrase)
    return [phrase.meanings[0] for phrase in phrases]


def _for_set_up(verb: Verb, text: str, seen: Game, player: str) -> Action:
    if verb.name == "claim":
        keywords = dict.fromkeys(("any", "anything", "rest", "all"), "any")
        regions = seen.board.regions
        parts = _plain_parts(replace(verb, names=tuple(regions), keywords=keywords), text, seen)
        each = [(n,) if n in seen.owners else regions[n].territories for n in names_in(parts)]
        then_any = any(part.word == "any" for part in parts)
        if not each and not then_any:
            raise Refusal(tr("Name what to claim, best first, or say `claim any`."))
        return ClaimList(player, tuple(dict.fromkeys(n for names in each for n in names)), then_any)
    if verb.in_set_up(seen):
        return verb.build(seen, player, _plain_parts(verb, text, seen))
    if verb.name != "place":
        raise Refusal(tr("During the set-up, a plan can only `claim` and `place`."))
    parts = _plain_parts(verb, text, seen)
    if any(part.word == "spread" for part in parts):
        return PlaceSafely(player)
    if any(part.word == "half" for part in parts):
        raise Refusal(tr("Give a number, or none for all the rest."))
    placements: tuple[Placement, ...] = placements_in(seen, parts, (0, 0))
    return Place(player, placements)


def _amount(parts: Sequence[Part], question: str) -> Amount | None:
    amounts = [amount for part in parts if (amount := amount_of(part)) is not None]
    if len(amounts) > 1 or any(isinstance(amount, int) and amount < 1 for amount in amounts):
        raise Refusal(question)
    return cast(Amount, amounts[0]) if amounts else None


def _trade(game: Game, player: str, parts: Sequence[Part]) -> Action:
    if not parts or any(part.word == "best" for part in parts):
        return TradeBest(player, next(iter(names_in(parts)), None))
    return TRADE.build(game, player, parts)


def _place(game: Game, player: str, parts: Sequence[Part]) -> Action:
    spread = any(part.word == "spread" for part in parts)
    return PlaceSafely(player) if spread else PLACE.build(game, player, parts)


def _advance(game: Game, player: str, parts: Sequence[Part]) -> Action:
    typed = draft_attack(game, player, parts)
    first = typed if isinstance(typed, Attack) else typed.attack(0)
    check_limits(game.rules.battle_terms(game, first.battle(game)), typed.dice, typed.keep)
    if isinstance(typed, Attack):
        return Advance(
            player, (typed.origin, typed.target), "all", typed.dice, typed.keep, typed.pieces
        )
    return Advance(player, typed.path, typed.move, typed.dice, typed.keep, typed.pieces)


def _move_in(game: Game, player: str, parts: Sequence[Part]) -> Action:
    question = tr("Say how many move in: a number, `all`, `half` or `min`.")
    if (amount := _amount(parts, question)) is None:
        raise Refusal(question)
    return MoveIn(player, amount)


def _transfer(game: Game, player: str, parts: Sequence[Part]) -> Action:
    pieces, parts = take_pieces(parts)
    question = tr("Say where from, where to, and how many: a number, `all`, `half` or `leave 3`.")
    path, amount = path_in(parts), _amount(parts, question)
    leaves = any(part.word == "keep" for part in parts)
    if len(path) != 2 or amount is None or (leaves and not isinstance(amount, int)):
        raise Refusal(question)
    if leaves:
        return Transfer(player, path[0], path[1], leave=cast(int, amount), pieces=pieces)
    return Transfer(player, path[0], path[1], amount, pieces=pieces)


_BUILDERS: dict[str, Callable[[Game, str, Sequence[Part]], Action]] = {
    "trade": _trade,
    "place": _place,
    "attack": _advance,
    "occupy": _move_in,
    "fortify": _transfer,
}
