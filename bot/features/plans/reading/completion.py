"""Completing a half-typed plan."""

import re
from collections.abc import Iterable

from bot.engine import EndTurn, Game, Refusal
from bot.engine.core.play import is_legal
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Steps
from bot.features.plans.reading import MAX_PLAN_LENGTH, read_plan
from bot.games.registry import unit_of
from bot.orders.completion import complete
from bot.orders.parsing.spellings import spelt


def complete_plan(
    typed: str, seen: Game, player: str, steps: Steps = (), *, has_aids: bool = True
) -> list[str]:
    """The text so far, each time with a likely last step. It goes on from those steps."""
    typed, verbs = typed[:MAX_PLAN_LENGTH], unit_of(seen).verbs
    names = [*(verb.name for verb in verbs), "end"]
    last = _last_order(typed, [*names, *map(spelt, names)])
    before = typed.removesuffix(last)
    try:
        if before.strip(" /"):
            steps = read_plan(before, seen, player, steps, has_aids=has_aids).steps
    except Refusal:
        return []
    position = preview(seen, player, steps).game
    name, _, text = " ".join(last.strip(" /").split()).partition(" ")
    name = name.casefold().rstrip(":")
    orders = [
        f"{spelt(verb.name)} {order}".removesuffix(f" {spelt('blitz')}").strip()
        for verb in verbs
        if verb.name.startswith(name) or spelt(verb.name).startswith(name)
        for order in complete(verb, text, position, player)[: 25 if name else 6]
    ]
    if not any(map(str.isdigit, text)):
        # With no number, a placement still takes everything if the income changes.
        orders = [re.sub(rf"^({spelt('place')} \D+) [0-9]+$", r"\1", order) for order in orders]
    if spelt("end").startswith(name) and is_legal(position, EndTurn(player)):
        orders.append(spelt("end"))
    if (
        not seen.round
        and spelt("claim").startswith(name)
        and not steps
        and None in seen.owners.values()
    ):
        orders.append("{} {}; {} {}".format(*map(spelt, ("claim", "any", "place", "spread"))))
    return [f"{before.strip()} {order}".strip() for order in dict.fromkeys(orders)]


def _last_order(text: str, verbs: Iterable[str]) -> str:
    """What follows the last `;`, or the last joint before a verb or the beginning of one."""
    starts = "|".join(
        verb[:size] + ("" if size == len(verb) else "$")
        for verb in verbs
        for size in range(2, len(verb) + 1)
    )
    joint = rf"(?:\bthen\b|\band\b|[,./])(?=\W{{0,5}}(?:{starts})\b)"
    return re.split(rf"[;；\n]|{joint}", text, flags=re.IGNORECASE)[-1]
