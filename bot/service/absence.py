"""The part of a game's log that a player has not yet seen for themselves."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import Game
from bot.engine.events import GoBegan, PlansPlayed
from bot.engine.plans.handing_in import collecting
from bot.service.tables.history import Entry, History
from bot.service.tables.table import Table

# How far back the last round of plans is looked for, past everyone's changes of mind.
_SEARCHED = (16, 400)


class Absence(Struct, frozen=True):
    before: Game | None
    entries: Sequence[Entry]
    # The last of those entries, from where a plan began to play for them, and the position there.
    by_plan: Sequence[Entry]
    after: Game
    # The entries among which the player's present turn began, if it has.
    lately: Sequence[Entry]


async def absence_of(history: History, table: Table, player: str, since: int | None) -> Absence:
    """From their last move in person, or else from the entry `since`."""
    game, since = table.started(), since or table.seat(player).last_entry
    own_last, later = await history.between(since, since), await history.standing(after=since)
    lately = own_last + later
    by_plan = [e for e in later if e.seat == player and any(a.is_move for a in e.actions)]
    if plays_together := bool(collecting(game) or last_round_played(lately)):
        by_plan = []
    mid_turn = game.go.player == player and game.go.acted and not by_plan
    # The entry that ended their turn may also have started this one, or held the round's end.
    entries: Sequence[Entry] = (
        lately if own_last and own_last[0].kind == "move" and not mid_turn else later
    )
    if plays_together and not last_round_played(entries):
        entries = await _since_last_round(history) or entries
    before = await history.position(entries[0].follows) if entries else game
    if entries and not (before and before.round):
        before, entries = await _without_set_up(history, entries)
    if not (by_plan := [entry for entry in by_plan if entry in entries]):
        return Absence(before, entries, (), game, lately)
    after = await history.position(by_plan[0].follows) or game
    return Absence(before, entries, entries[entries.index(by_plan[0]) :], after, lately)


def last_round_played(entries: Sequence[Entry]) -> Entry | None:
    played = (e for e in reversed(entries) if any(isinstance(x, PlansPlayed) for x in e.events))
    return next(played, None)


async def _since_last_round(history: History) -> Sequence[Entry]:
    for newest in _SEARCHED:
        entries = await history.standing(newest=newest)
        if played := last_round_played(entries):
            return entries[entries.index(played) :]
    return ()


async def _without_set_up(
    history: History, entries: Sequence[Entry]
) -> tuple[Game | None, Sequence[Entry]]:
    for index, entry in enumerate(entries):
        if any(isinstance(event, GoBegan) for event in entry.events):
            return await history.position(entry.number), entries[index + 1 :]
    return await history.position(entries[0].follows), entries
