"""A round that is played from plans, in words: who is ready, and what became of one's own plan."""

from collections.abc import Sequence
from textwrap import shorten

from bot.engine import Action, Game, Trade, mention, view
from bot.engine.plans.handing_in import collecting
from bot.engine.plans.preview import Forecast, Preview
from bot.engine.plans.steps import TradeBest
from bot.engine.turn.placing import Placing
from bot.features.plans.words import format_step, planner_advice
from bot.features.turn.extensions import question_lines
from bot.features.turn.prompts import format_deadline
from bot.tables import Table
from bot.tables.clocks.quiet_hours import Span
from bot.ui.progress import progress_lines
from languages import listed, tr

# In characters, for all of them together, so that one's own plan still fits the message.
_ROOM_FOR_ALLIES_PLANS = 750


def is_ready(table: Table, player: str) -> bool:
    return player not in table.started().waiting_for


def round_advice(
    table: Table, player: str, foreseen: Preview, outages: Sequence[Span]
) -> list[str]:
    """What stands under the player's plan."""
    seen = view(table.started(), player)
    lines = progress_lines(seen, player)
    if is_ready(table, player):
        names = listed(map(mention, seen.waiting_for))
        lines.append(tr("✅ **You are ready.** Still to come: {names}.", names=names))
    else:
        lines += planner_advice(table, player, foreseen)
        if table.seat(player).plan:
            lines.append(tr("You are not ready until you tap **Ready**, or type `/end`."))
    left = foreseen.game.decision
    if isinstance(left, Placing) and (table.plan_of(player) or is_ready(table, player)):
        armies = seen.words.army(left.to_place(player)[0])
        lines.append(
            tr("-# Standing orders place the {armies} that your plan leaves.", armies=armies)
        )
    lines += _allies_plans(table, seen, player)
    step = collecting(seen)
    assert step
    lines.append(f"-# {step.order_of_play(seen)}")
    seats = table.waiting_seats if is_ready(table, player) else [table.seat(player)]
    return [*lines, *format_deadline(table, seats, outages), *question_lines.collect(table, player)]


def _allies_plans(table: Table, seen: Game, player: str) -> list[str]:
    allies = [a for a in seen.rules.allies(seen, player) if a != player and a not in seen.out]
    writers, lines = list(filter(table.plan_of, allies)), []
    for ally in writers:
        plan = "; ".join(_without_cards(step, seen) for step in table.plan_of(ally))
        plan = shorten(plan, _ROOM_FOR_ALLIES_PLANS // len(writers), placeholder=" …")
        lines.append(
            tr("🤝 {ally} is ready with: {plan}", ally=mention(ally), plan=plan)
            if is_ready(table, ally)
            else tr("🤝 {ally} is writing: {plan}", ally=mention(ally), plan=plan)
        )
    return lines


def _without_cards(step: Action, seen: Game) -> str:
    """An ally's step as written, with no preview, since a hand is its owner's alone."""
    if isinstance(step, Trade | TradeBest):
        return tr("Trade a set")
    return format_step(Forecast(step, seen))
