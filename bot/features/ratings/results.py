"""What a finished game adds to each player's record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from bot.engine import Event
from bot.engine.combat.odds import luck
from bot.engine.events import Conquered, Fought, GoBegan, HandedIn, TimedOut, TurnEnded
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.tables import Entry, Table
from bot.tables.finishing import Finisher, entries_of

_TURNS_TO_BE_RATED = 2

Unrated = Literal["too short", "one side", "no conquest"]


class Result(Struct, frozen=True):
    # 0 is best. Allies share a side and a place.
    place: int
    side: str
    won: bool
    turn_seconds: tuple[int, ...]
    missed: int
    luck: float


def luck_by_side(events: Iterable[Event]) -> defaultdict[str, float]:
    """Pairs of dice won above the expected, attacking and defending."""
    totals: defaultdict[str, float] = defaultdict(float)
    for event in events:
        if isinstance(event, Fought):
            totals[event.attacker] += (edge := luck(event))
            totals[event.defender] -= edge
    return totals


def results_of(
    table: Table, entries: Sequence[Entry], order: Sequence[Finisher]
) -> dict[int, Result]:
    """Each user's result. There are none unless the game is rated."""
    if not table.is_rated or not order or why_unrated(table, entries):
        return {}
    return {each.user: _result(table, entries, each) for each in order if each.user}


def _result(table: Table, entries: Sequence[Entry], finisher: Finisher) -> Result:
    colour, outcome = finisher.colour, table.started().outcome
    if colour is None:
        return Result(finisher.place, finisher.side, False, (), MISSES_TO_LAPSE, 0)
    assert outcome
    seat = table.seat(colour)
    own = entries_of(seat, len(seat.earlier), entries)
    events = [event for entry in own for event in entry.events]
    return Result(
        place=finisher.place,
        side=finisher.side,
        won=finisher.place == 0 and not outcome.drawn,
        turn_seconds=tuple(_turn_seconds(own)[colour].values()),
        missed=sum(isinstance(e, TimedOut) and e.player == colour and e.missed > 0 for e in events),
        luck=luck_by_side(events)[colour],
    )


def why_unrated(table: Table, entries: Sequence[Entry]) -> Unrated | None:
    """What a game that is over lacks, to count as a contest."""
    game, turns = table.started(), _turn_seconds(entries)
    had_turns = {player for player in game.players if len(turns[player]) >= _TURNS_TO_BE_RATED}
    if game.round <= _TURNS_TO_BE_RATED and not had_turns.issuperset(game.players):
        return "too short"
    sides = {game.rules.allies(game, colour) for colour in had_turns if table.seat(colour).user}
    deserters = {user for user in table.deserters if not table.seat_of(user)}
    if not sides or len(sides) + len(deserters) < 2:
        return "one side"
    events = (event for entry in entries for event in entry.events)
    if not any(isinstance(event, Conquered) and event.player in game.players for event in events):
        return "no conquest"
    return None


def _turn_seconds(entries: Sequence[Entry]) -> defaultdict[str, dict[int, int]]:
    """Each turn's length, by player and round. Of a plan handed in twice, the last counts."""
    turns: defaultdict[str, dict[int, int]] = defaultdict(dict)
    began = None
    for entry in entries:
        for event in entry.events:
            if isinstance(event, GoBegan):
                began = entry.at, event.round
            elif isinstance(event, TurnEnded | HandedIn) and began:
                turns[event.player][began[1]] = round(max(entry.at - began[0], 0))
    return turns
