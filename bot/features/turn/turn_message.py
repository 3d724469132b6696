"""A turn as the channel's one message tells of it: so far, or whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import view
from bot.engine.api import moves_are_secret
from bot.engine.cards.sets import owes_trade
from bot.features.turn import routes
from bot.features.turn.extensions import (
    Turn,
    channel_buttons,
    mode_of,
    question_buttons,
    question_lines,
)
from bot.features.turn.prompts import next_in_public
from bot.features.turn.screens.attacking import occupy_buttons, plain_attack_buttons
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.placing import placing_buttons, spread_buttons
from bot.tables import Report, Table, TableStore
from bot.tables.clocks.quiet_hours import Span
from bot.ui.controls import Button, Row
from bot.ui.narration import summarise
from bot.ui.progress import milestones, new_alarms
from languages import tr


async def turn_so_far(tables: TableStore, report: Report) -> Turn:
    """The turn to which the report's entries belong."""
    table, entries, began = report.table, report.entries, report.before
    is_rewound = any(entry.kind == "rewind" for entry in entries)
    if table.game and entries and (is_rewound or report.story_from < entries[0].follows):
        history = tables.history(table)
        entries = await history.standing(after=report.story_from)
        began = await history.position(entries[0].follows)
    return Turn(table, entries, began, report.is_live)


def story_lines(turn: Turn, viewer: str | None, *, as_you: bool = True) -> list[str]:
    """The turn in words. Without `as_you` the viewer is named, as somebody else had the seat."""
    lines = summarise(turn.table, turn.entries, viewer, detailed=turn.is_live, as_you=as_you)
    if turn.began and turn.table.game:
        then, now = view(turn.began, viewer), view(turn.table.game, viewer)
        reader = viewer if as_you else None
        lines += [*milestones(then, now, reader), *new_alarms(then, now, viewer)]
    return lines


def closing_lines(turn: Turn, outages: Sequence[Span]) -> list[str]:
    """What comes next. A finished turn's message is never edited, so it has no deadline."""
    table = turn.table
    if table.status == "lobby":
        return []
    return [*_what_is_next(turn, outages), *question_lines.collect(table, None)]


def _what_is_next(turn: Turn, outages: Sequence[Span]) -> list[str]:
    table = turn.table
    if table.status == "finished" or (table.paused and turn.is_live):
        return next_in_public(table, outages)
    if not turn.is_live:
        return [
            mode_of(table.game).who_is_next(turn),
            *(next_in_public(table, outages) if table.paused else []),
        ]
    return mode_of(table.game).who_is_awaited(table, outages) or next_in_public(table, outages)


def take_turn_button(table: Table) -> Button:
    return Button(str(mode_of(table.game).take_turn), routes.TakeTurn(table.id), "success")


def public_rows(table: Table, *, next_steps: bool) -> list[Row]:
    """The channel's buttons. `next_steps` adds the likeliest moves, for somebody typing a turn."""
    if table.game is None:
        return []
    added = channel_buttons.collect(table)
    if table.status == "finished":
        return [added]
    seats, own = table.waiting_seats, take_turn_button(table)
    answers = question_buttons.collect(table, None)
    if not next_steps or len(seats) > 1 or seats[0].computer or moves_are_secret(table.game):
        return [answers, [own, *added]]
    as_known = replace(table, game=table.game.rules.without_secret_pacts(table.game))
    panel = PanelContext(as_known, seats[0].colour)
    likely = [*placing_buttons(panel), *spread_buttons(panel)]
    likely += [*plain_attack_buttons(panel), *occupy_buttons(panel)]
    if panel.offers and not likely and owes_trade(panel.seen, panel.player):
        likely = [Button(tr("Trade my best set"), panel.order("trade", "best"), "primary")]
    return [answers, likely, [own, *panel.end_buttons(), *added]]
