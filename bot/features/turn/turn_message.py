"""The words of the channel's one message for a turn."""

from collections.abc import Sequence

from bot.engine import view
from bot.features.turn.mode import mode_of
from bot.features.turn.prompts import next_in_public
from bot.features.turn.turns import Turn
from bot.tables.clocks.quiet_hours import Span
from bot.ui.milestones import milestones
from bot.ui.narration import summarise
from bot.ui.progress import new_alarms


def story_lines(turn: Turn, viewer: str | None, *, as_you: bool = True) -> list[str]:
    """Without `as_you` the viewer's seat is named, because somebody else had it then."""
    lines = summarise(turn.table, turn.entries, viewer, detailed=turn.is_live, as_you=as_you)
    if turn.began and turn.table.game:
        then, now = view(turn.began, viewer), view(turn.table.game, viewer)
        reader = viewer if as_you else None
        lines += [*milestones(then, now, reader), *new_alarms(then, now, viewer)]
    return lines


def closing_lines(turn: Turn, outages: Sequence[Span]) -> list[str]:
    """A finished turn's message is never edited, so it has no hint and no deadline."""
    table = turn.table
    if table.status == "lobby":
        return []
    if table.status == "finished" or (table.paused and turn.is_live):
        return next_in_public(table, outages)
    if not turn.is_live:
        return [
            mode_of(table.game).who_is_next(turn),
            *(next_in_public(table, outages) if table.paused else []),
        ]
    return mode_of(table.game).who_is_awaited(table, outages)
