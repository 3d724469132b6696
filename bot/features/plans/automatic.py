"""Playing the plans whose writers asked not to be waited for."""

import logging

from bot.features.computers.thinking import play_one_go, thinking_cost
from bot.features.plans.drafts import ended_turns, play_draft
from bot.features.plans.notices import PlanPlayed
from bot.runtime.work import QUICK
from bot.tables.change import TableChange
from bot.tables.draft import Draft
from bot.tables.table import Seat

log = logging.getLogger(__name__)


async def play_automatic_plans(change: TableChange) -> None:
    """One turn at a time, so that each is one message. A set-up goes as far as its lists do."""
    table = change.table
    while not table.started().round:
        if seat := next((seat for seat in table.waiting_seats if seat.plays_by_plan), None):
            await _play(change, seat)
        elif seat := _computer_among_lists(change):
            await play_one_go(change, seat)
        else:
            return
    for seat in table.waiting_seats if not change.entries else ():
        if seat.plays_by_plan:
            await _play_turn(change, seat)


def _computer_among_lists(change: TableChange) -> Seat | None:
    """Left to its own wake-up, each of its goes and of theirs would be a message."""
    table = change.table
    if thinking_cost(table) > QUICK or not any(seat.plays_by_plan for seat in table.seats):
        return None
    return next((seat for seat in table.waiting_seats if seat.computer), None)


async def _play_turn(change: TableChange, seat: Seat) -> None:
    table = change.table
    await _play(change, seat)
    if seat.user and (seat.colour in ended_turns(change) or seat not in table.waiting_seats):
        seat.played_for = table.head
        # By DM or not at all: the channel has the story anyway.
        change.send(PlanPlayed((seat.last_entry, table.head), user=seat.user, also_pinged=True))


async def _play(change: TableChange, seat: Seat) -> None:
    try:
        await play_draft(change, seat, in_person=False)
    except Exception as error:
        # Only its type, because the message could hold some of the plan.
        log.error("A plan failed in game %s: %s", change.table.id, type(error).__name__)
        seat.draft = Draft.of((), stopped="A fault in the bot kept it from being played.")
