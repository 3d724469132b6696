"""The part of a game's log that a player has not yet been told of."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import Game
from bot.engine.events import GoBegan, TurnStarted
from bot.features.turn.mode import mode_of
from bot.tables.history import Entry, History
from bot.tables.table import Table

# Of a longer absence, the earlier part is told only by how the board has changed.
MOST_ENTRIES_TOLD = 400


class Absence(Struct, frozen=True):
    # The entries lead from this position to the present one.
    before: Game | None
    entries: Sequence[Entry]
    # The player's own moves up to this entry were made in person, and need no telling.
    seen_to: int
    # The entry in which their latest turn began, unless they have made a move in it.
    turn_began: Entry | None
    # If the earliest entries are left out, the rest lead from this position instead.
    midway: Game | None = None


async def absence_of(
    history: History, table: Table, player: str, since: int | None = None, told_to: int = 0
) -> Absence:
    """What has happened since the player's last move in person, or since the entry `since`.

    A DM leaves out what earlier ones have told, which is everything up to the entry `told_to`.
    """
    game, seat = table.started(), table.seat(player)
    since = seat.last_entry if since is None else min(since, seat.last_entry)
    newest = await history.standing(after=since, newest=MOST_ENTRIES_TOLD)
    lately = await history.between(since, since) + newest
    starts = [entry for entry in lately if _starts_turn(entry, player)]
    # The move that ended their turn may have gone on to the end of the round.
    has_own_move = bool(lately) and (lately[0].kind, lately[0].seat) == ("move", player)
    began = starts[-1] if starts else None
    if len(newest) == MOST_ENTRIES_TOLD and newest[0].follows > max(since, told_to):
        left = await history.position(max(since, told_to))
        midway = await history.position(newest[0].follows)
        return Absence(left if left and left.round else midway, newest, since, began, midway)
    entries: Sequence[Entry] = [e for e in lately if e.number > max(since - has_own_move, told_to)]
    if not told_to:
        entries = await mode_of(game).news(history, seat, entries)
    before = await history.position(entries[0].follows) if entries else game
    if entries and not (before and before.round):
        before, entries = await _without_set_up(history, entries)
    return Absence(before, entries, since, began)


def _starts_turn(entry: Entry, player: str) -> bool:
    return any(isinstance(event, TurnStarted) and event.player == player for event in entry.events)


async def _without_set_up(
    history: History, entries: Sequence[Entry]
) -> tuple[Game | None, Sequence[Entry]]:
    for index, entry in enumerate(entries):
        if any(isinstance(event, GoBegan) for event in entry.events):
            return await history.position(entry.number), entries[index + 1 :]
    return await history.position(entries[0].follows), entries
