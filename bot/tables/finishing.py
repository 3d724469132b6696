"""The finishing order. The ending, the winners, the ratings and a league's points all follow it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Outcome
from bot.engine.events import GameOver, Resigned, TimedOut
from bot.engine.turn.endings import scores_by_side
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.tables.change import TableChange
from bot.tables.history import Entry
from bot.tables.table import Seat, Table
from languages import coded

# A player who "stopped" let their seat lapse, or never moved. One who "left" then lost the seat.
Fate = Literal["survived", "beaten", "resigned", "stopped", "left"]
# Lower is better.
_Rank = tuple[int, ...]
_WON, _SURVIVED, _OUT, _STOPPED, _LEFT = range(5)


class Finisher(Struct, frozen=True):
    # None for somebody who no longer has a seat.
    colour: str | None
    user: int | None
    # How many sides finished ahead. Allies who stayed together share a side and a place.
    place: int
    side: str
    fate: Fate


def finishing_order(table: Table, entries: Sequence[Entry]) -> list[Finisher]:
    """The best first, and nobody if the game was abandoned. One that is not over is ranked as it
    stands. `entries` are its whole log."""
    game = table.started()
    if game.outcome and not game.outcome.winners:
        return []
    fates = _fates(table, entries)
    ranked = [
        (
            _rank(game, colour, fates),
            Finisher(colour, table.seat(colour).user, 0, game.rules.allies(game, colour)[0], fate),
        )
        for colour, fate in fates.items()
    ]
    ranked += [
        ((_LEFT,), Finisher(None, user, 0, str(index), "left"))
        for index, user in enumerate(dict.fromkeys(table.deserters))
        if not table.seat_of(user)
    ]
    sides = {(rank, finisher.side) for rank, finisher in ranked}
    return [
        replace(finisher, place=sum(other < rank for other, _ in sides))
        for rank, finisher in sorted(ranked, key=lambda each: each[0])
    ]


def _fates(table: Table, entries: Sequence[Entry]) -> dict[str, Fate]:
    game = table.started()
    resigned = {e.player for entry in entries for e in entry.events if isinstance(e, Resigned)}
    stopped = {seat.colour for seat in table.seats if has_stopped(game, seat, entries)}
    if game.outcome and stopped.issuperset(game.living):
        # With nobody there to take their place, the rules' winners keep it.
        stopped -= set(game.living)
    fates: dict[str, Fate] = dict.fromkeys(game.players, "survived")
    for colour in game.out:
        fates[colour] = "resigned" if colour in resigned else "beaten"
    for colour in stopped:
        fates[colour] = "stopped"
    return fates


def _rank(game: Game, colour: str, fates: dict[str, Fate]) -> _Rank:
    if fates[colour] == "stopped":
        return (_STOPPED,)
    side = (colour,) if fates[colour] == "resigned" else game.rules.allies(game, colour)
    if all(fates[ally] != "survived" for ally in side):
        return _OUT, -max(game.out.index(ally) for ally in side if ally in game.out)
    if game.outcome and not set(side).isdisjoint(game.outcome.winners):
        return (_WON,)
    return _SURVIVED, *(-points for points in scores_by_side(game)[side])


def has_stopped(game: Game, seat: Seat, entries: Sequence[Entry]) -> bool:
    """Whether the seat's present player let it lapse, or has never played."""
    # A seat that is conquered is no longer lapsed, but keeps its count.
    has_lapsed = seat.colour in game.lapsed or game.missed.get(seat.colour, 0) >= MISSES_TO_LAPSE
    return has_lapsed or never_played(seat, len(seat.earlier), entries)


def never_played(seat: Seat, holder: int, entries: Sequence[Entry]) -> bool:
    """Whether that holder of the seat missed a turn, and made no move after the set-up."""
    own = [entry for entry in entries_of(seat, holder, entries) if entry.round]
    timeouts = [event for entry in own for event in entry.events if isinstance(event, TimedOut)]
    moved = any(a.player == seat.colour and a.is_move for entry in own for a in entry.actions)
    return not moved and any(each.player == seat.colour and each.missed for each in timeouts)


def entries_of(seat: Seat, holder: int, entries: Sequence[Entry]) -> list[Entry]:
    """Those from the time in which that holder had the seat."""
    return [entry for entry in entries if seat.holder_at(entry.number) == holder]


_AMONG_STAYERS = coded("kept-playing", "{reason}, among those who kept playing")


def name_winners(change: TableChange, order: Sequence[Finisher]) -> None:
    """Make those who are placed first the winners of a game that has just ended.

    The rules know only the board. Putting this right before it is saved means that no message,
    picture or export can name a winner whom the finishing order does not.
    """
    game = change.table.started()
    assert game.outcome
    first = tuple(each.colour for each in order if each.colour and not each.place)
    if set(first) == set(game.outcome.winners):
        return
    outcome = replace(game.outcome, winners=first)
    if set(first).isdisjoint(game.outcome.winners):
        outcome = replace(outcome, reason=_AMONG_STAYERS(reason=outcome.reason))
    change.table.game = replace(game, outcome=outcome)
    change.entries = [
        (_with_outcome(entry, outcome), change.table.game if after and after.outcome else after)
        for entry, after in change.entries
    ]


def _with_outcome(entry: Entry, outcome: Outcome) -> Entry:
    events = (GameOver(outcome) if isinstance(event, GameOver) else event for event in entry.events)
    return replace(entry, events=tuple(events))
