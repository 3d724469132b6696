"""Reading a plan: orders without their slash, parted by `;` or `then`."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from bot.engine import Action, Attack, Campaign, EndTurn, Game, Place, Placement, Refusal, listed
from bot.engine.combat.campaign import Amount
from bot.engine.combat.rolls import check_limits
from bot.engine.core.play import is_legal
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import (
    MOST_STEPS,
    Advance,
    ClaimList,
    MoveIn,
    PlaceSafely,
    PlanStep,
    Steps,
    TradeBest,
    Transfer,
)
from bot.engine.plans.writing import may_amend, with_step
from bot.orders.completion import complete
from bot.orders.parsing.phrases import Part
from bot.orders.parsing.reading import WHICH_ORDER, check_known, check_unmistakable, cut, read_order
from bot.orders.parsing.tokens import quoted
from bot.orders.verb import Verb, amount_of, names_in, path_in, take_pieces
from bot.orders.verbs import END
from bot.orders.verbs.attack import draft_attack
from bot.orders.verbs.place import PLACE, placements_in
from bot.orders.verbs.trade import TRADE

MAX_PLAN_LENGTH = 4000
_THRESHOLD = re.compile(
    r"(?:\bif\b\D{0,12}?|\b(?=[0-9.]{1,6} ?%))([0-9]{1,4}(?:\.[0-9]+)?) *(?:%|percent\b)?",
    re.IGNORECASE,
)


def read_plan(
    text: str, seen: Game, player: str, games_verbs: Sequence[Verb], steps: Steps = ()
) -> Steps:
    """Those steps, and then the ones in the text."""
    if len(text) > MAX_PLAN_LENGTH:
        raise Refusal(f"{quoted(text)} is too long. Keep it to {MAX_PLAN_LENGTH:,} characters.")
    verbs = _by_name(games_verbs)
    orders = [order for piece in _pieces(text, verbs) if (order := piece.strip(" /,.\t\r"))]
    if not 0 < len(orders) <= MOST_STEPS:
        raise Refusal(f"A plan has 1 to {MOST_STEPS} steps, parted by `;` or `then`.")
    for number, order in enumerate(orders, start=len(steps) + 1):
        try:
            name, rest = _in_usual_words(order)
            if name not in verbs:
                raise Refusal(f"Start each step with {listed(verbs, 'or')}.")
            if name == "end" and preview(seen, player, steps).ends_turn:
                continue
            step = read_step(verbs[name], rest, seen, player, steps)
            steps = with_step(seen, player, steps, step)
        except Refusal as refusal:
            # A plan has no buttons with which to answer a question.
            cause = str(refusal).removesuffix(WHICH_ORDER).strip()
            where = f"Step {number}, {quoted(order)}"
            raise Refusal(f"{where}: {cause} Your plan is as it was.") from refusal
    return steps


def _by_name(games_verbs: Sequence[Verb]) -> dict[str, Verb]:
    return {verb.name: verb for verb in (*games_verbs, END)}


def _pieces(text: str, verbs: Iterable[str]) -> list[str]:
    """Within an order, as in `Siam India then China`, a comma or `then` only joins."""
    names, then = "|".join(verbs), r"(?:\band\s)?\bthen\b"
    before_verb = rf"(?:{then}|\band\b|[,./])(?=\W{{0,5}}(?:{names})\b)"
    before_other_word = rf"{then}(?=\W{{0,5}}(?:blitz|move)\s+\w)"
    unnumbered = re.sub(r"(^|[;\n])[ \t]{0,5}[0-9]{1,3}[.)]", r"\1", text)
    return re.split(rf"[;；\n]|{before_verb}|{before_other_word}", unnumbered, flags=re.IGNORECASE)


def verb_and_text(order: str) -> tuple[str, str]:
    name, *rest = order.split(maxsplit=1)
    return name.casefold().rstrip(":"), "".join(rest)


def _in_usual_words(order: str) -> tuple[str, str]:
    """People also type what the buttons and the preview say."""
    name, rest = verb_and_text(order)
    if name == "end":
        return name, re.sub(r"(?i)\bturn\b", "", rest)
    if name == "move":
        return "occupy" if re.fullmatch(r"(?i)(in )?\w+( in)?", rest) else "fortify", rest
    return "attack" if name == "blitz" else name, rest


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
        raise Refusal("A threshold is a whole number, from `if 0%` to `if 100%`.")
    reader = replace(verb, build=_BUILDERS.get(verb.name, verb.build))
    step = read_order(reader, text.replace(asked[0], " ") if asked else text, position, player)
    return replace(step, threshold=int(asked[1])) if asked else step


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
            raise Refusal("Name what to claim, best first, or say `claim any`.")
        return ClaimList(player, tuple(dict.fromkeys(n for names in each for n in names)), then_any)
    if verb.name != "place":
        raise Refusal("During the set-up, a plan can only `claim` and `place`.")
    parts = _plain_parts(verb, text, seen)
    if any(part.word == "spread" for part in parts):
        return PlaceSafely(player)
    if any(part.word == "half" for part in parts):
        raise Refusal("Give a number, or none for all the rest.")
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
    question = "Say how many move in: a number, `all`, `half` or `min`."
    if (amount := _amount(parts, question)) is None:
        raise Refusal(question)
    return MoveIn(player, amount)


def _transfer(game: Game, player: str, parts: Sequence[Part]) -> Action:
    pieces, parts = take_pieces(parts)
    question = "Say where from, where to, and how many: a number, `all`, `half` or `leave 3`."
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


def complete_plan(
    typed: str, seen: Game, player: str, games_verbs: Sequence[Verb], steps: Steps = ()
) -> list[str]:
    """The text so far, each time with a likely last step. It goes on from those steps."""
    typed = typed[:MAX_PLAN_LENGTH]
    # A verb that is only begun parts nothing yet, so its beginnings count as verbs here.
    begun = [name[:size] for name in _by_name(games_verbs) for size in range(2, len(name))]
    last = _pieces(typed, [*_by_name(games_verbs), *(f"{start}$" for start in begun)])[-1]
    before = typed.removesuffix(last)
    try:
        if before.strip(" /"):
            steps = read_plan(
                re.sub(r"(?i)\b(and|then)\W*$", "", before), seen, player, games_verbs, steps
            )
    except Refusal:
        return []
    position = preview(seen, player, steps).game
    name, text = verb_and_text(last.strip(" /")) if last.strip(" /") else ("", "")
    orders = [
        f"{verb.name} {order}".removesuffix(" blitz").strip()
        for verb in games_verbs
        if verb.name.startswith(name)
        for order in complete(verb, text, position, player)[: 25 if name else 6]
    ]
    if not any(map(str.isdigit, text)):
        # With no number, a placement still takes everything if the income changes.
        orders = [re.sub(r"^(place \D+) [0-9]+$", r"\1", order) for order in orders]
    orders += ["end"] if "end".startswith(name) and is_legal(position, EndTurn(player)) else []
    orders += (
        ["claim any; place spread"]
        if not seen.round
        and "claim".startswith(name)
        and (not steps)
        and (None in seen.owners.values())
        else []
    )
    return [f"{before.strip()} {order}".strip() for order in dict.fromkeys(orders)]
