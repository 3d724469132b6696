"""The words of the channel's one message for a turn."""

from collections.abc import Sequence

from bot.engine import events, listed, mention, view
from bot.engine.plans.handing_in import collecting
from bot.presentation.milestones import milestones
from bot.presentation.narration import summarise
from bot.presentation.progress import new_alarms
from bot.presentation.prompts import format_deadline, next_in_public
from bot.service.clocks.quiet_hours import Span
from bot.service.past import Turn
from bot.service.tables.table import Table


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
        return [_who_is_next(turn), *(next_in_public(table, outages) if table.paused else [])]
    return (
        _who_is_ready(table, outages) if collecting(table.game) else next_in_public(table, outages)
    )


def _who_is_next(turn: Turn) -> str:
    game = turn.table.started()
    if collecting(game):
        return f"**Round {game.round}:** everyone plans."
    is_new_round = not turn.began or turn.began.round != game.round
    player, armies = game.waiting_for[0], ""
    for event in turn.entries[-1].events_seen_by(None) if turn.entries else ():
        if isinstance(event, events.Reinforced) and event.player == player:
            armies = f", with {game.words.army(sum(part.armies for part in event.income))}"
    return f"{f'**Round {game.round}:** ' * is_new_round}{mention(player)} is next{armies}."


def _who_is_ready(table: Table, outages: Sequence[Span]) -> list[str]:
    game = table.started()
    ready = [p for p in game.living if p not in (*game.waiting_for, *game.lapsed)]
    return [
        f"**Round {game.round}:** waiting for {listed(map(mention, game.waiting_for))}.",
        *[f"✅ Ready: {listed(map(mention, ready))}."] * bool(ready),
        *format_deadline(table, table.waiting_seats, outages),
    ]
