"""Saving a change: its limits, what follows from it, and writing all of that in one transaction."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.core.codec import encode_position
from bot.engine.events import GoBegan, HandedIn, Resigned
from bot.engine.plans.handing_in import without_plans
from bot.tables.change import TableChange
from bot.tables.clocks.deadlines import hold_uninformed, next_wake, start_countdowns
from bot.tables.clocks.durations import DAY
from bot.tables.finishing import finishing_order, name_winners
from bot.tables.history import Entry, History, row_of
from bot.tables.hooks import after_play, before_saving, on_change, on_ending, on_rewind
from bot.tables.outbox import Archive, ChannelPost, enqueue
from bot.tables.preferences import preferences_of
from bot.tables.table import Activity, encode_table
from db import entries, games
from db.database import Queries
from languages import tr

# How long a command's own reply has to tell the channel, before the outbox does it instead.
FALLBACK_SECONDS = 60
MOST_MOVES_A_DAY = 1000
# Undoing, withdrawing a plan, standing orders, holidays and the like.
MOST_CHANGES_A_DAY = 100


def start_afresh(change: TableChange) -> None:
    """Give a game that has been put back new clocks and dice. Its players saw the old ones."""
    for seat in change.table.seats:
        seat.countdown = None
    change.reseed()
    on_rewind.run(change)


async def prepare(reads: Queries, change: TableChange) -> None:
    """Let the features act, start the clocks, and address the deliveries."""
    table = change.table
    after_play.run(change)
    if not change.was_finished and table.game and table.game.outcome:
        new = [entry for entry, _ in change.entries]
        log = await History(reads, replace(table, head=new[0].follows)).standing() + new
        order = finishing_order(table, log)
        name_winners(change, order)
        on_ending.run(change, order, log)
    on_change.run(change)
    for look in before_saving:
        await look(reads, change)
    if change.entries or (table.status == "lobby" and not change.unattended):
        table.changed_at = change.now
    if change.entries:
        table.story_from = change.story_from if change.is_live else table.head
    start_countdowns(change)
    seats = [*change.newly_timed, *(table.waiting_seats if table.trouble else ())]
    users = {delivery.user for delivery in change.personal} | {s.user for s in seats if s.user}
    preferences = await preferences_of(reads, users)
    for seat in change.newly_timed:
        if seat.user and seat.countdown:
            seat.countdown.quiet = preferences[seat.user].quiet_hours
    hold_uninformed(change, preferences)
    for delivery in change.personal:
        for addressed in preferences[delivery.user].addressed(delivery):
            change.send(addressed)
    if table.status == "finished" and (change.entries or not change.was_finished):
        # Last, so that the ending still has everybody's name.
        change.send(Archive())


async def write(
    queries: Queries, change: TableChange, past: Sequence[tuple[Entry, Game | None]] = ()
) -> tuple[float | None, float | None]:
    """Store the change, and return when the table and its first new delivery are next due.

    `past` is the log that an imported table brings with it.
    """
    table, wake_at = change.table, next_wake(change)
    # What the command line writes is due at once, whatever the bot's own clock says.
    now = 0 if table.changed_outside else change.now
    place = table.id, table.guild, table.channel, table.status != "finished", table.sequence
    table.id = await games.save(
        queries, games.GameRow(*place, wake_at, table.changed_at, encode_table(table))
    )
    table.sequence += 1
    if change.was_finished and change.entries:
        await entries.unpack(queries, table.id)
    before, members = change.members_before, table.members
    await games.change_members(queries, table.id, members - before, before - members)
    for entry, after in (*past, *change.entries):
        position = encode_position(without_plans(after)) if after else None
        await entries.add(queries, table.id, row_of(entry), position)
    for other_write in change.writes:
        await other_write(queries)
    due = [now + after for _, after in change.deliveries]
    if post := _channel_post(change):
        due.append(now + FALLBACK_SECONDS if change.replies_in_channel else now)
        delivery_id = await enqueue(queries, table, post, due[-1])
        change.fallback_delivery = delivery_id if change.replies_in_channel else None
    for delivery, seconds in change.deliveries:
        await enqueue(queries, table, delivery, now + seconds)
    return wake_at, min(due, default=None)


def _channel_post(change: TableChange) -> ChannelPost | None:
    """What to tell the channel, if anything happened that the public may know of."""
    new = [entry for entry, _ in change.entries]
    if any(entry.note or entry.events_seen_by(None) for entry in new):
        return ChannelPost(new[0].number, new[-1].number, change.story_from, change.is_live)
    return None


def count_activity(change: TableChange, user: int) -> None:
    """Count a command towards its player's day, or refuse it. Nobody is kept from leaving."""
    seat, entries = change.table.seat_of(user), [entry for entry, _ in change.entries]
    if not seat or not entries or change.was_lobby or any(entry.by for entry in entries):
        return
    today = int(change.now // DAY)
    so_far = (
        seat.activity if seat.activity and seat.activity.day == today else Activity(today, 0, 0)
    )
    is_move = any(action.is_move for entry in entries for action in entry.actions)
    seat.activity = Activity(today, so_far.moves + is_move, so_far.changes + (not is_move))
    moves_on = any(isinstance(event, GoBegan | HandedIn | Resigned) for event in change.events)
    if moves_on or change.table.status == "finished":
        return
    again = tr("You can again <t:{today}:R>.", today=(today + 1) * DAY)
    if is_move and so_far.moves >= MOST_MOVES_A_DAY:
        raise Refusal(
            tr(
                "You have made {most_moves_a_day:,} moves in this game today, which is the "
                "limit. {again} Until then you can still end a turn, or play one whole with "
                "`/plan`.",
                most_moves_a_day=MOST_MOVES_A_DAY,
                again=again,
            )
        )
    if not is_move and so_far.changes >= MOST_CHANGES_A_DAY:
        raise Refusal(
            tr(
                "You have taken something back or changed a setting {most_changes_a_day} times "
                "in this game today, which is the limit. {again}",
                most_changes_a_day=MOST_CHANGES_A_DAY,
                again=again,
            )
        )
