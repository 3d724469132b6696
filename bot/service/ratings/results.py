"""What a finished game adds to each player's record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.engine import Event, Game
from bot.engine.combat.odds import luck
from bot.engine.events import Fought, TimedOut, TurnEnded, TurnStarted
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.service.tables.history import Entry
from bot.service.tables.table import Table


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


def results_of(table: Table, entries: Sequence[Entry]) -> dict[int, Result]:
    """By user. Empty unless the game was played out, and between people on different sides."""
    game = table.started()
    people = {seat.colour: seat.user for seat in table.seats if seat.user}
    sides = {colour: game.rules.allies(game, colour) for colour in people}
    deserters = [user for user in table.deserters if user not in people.values()]
    if table.closed or not game.outcome or not game.outcome.winners:
        return {}
    if len(set(sides.values())) + len(deserters) < 2:
        return {}
    events = [event for entry in entries for event in entry.events]
    lucks, turns = luck_by_side(events), _turn_seconds(entries)
    missed = [event.player for event in events if isinstance(event, TimedOut) and event.missed]
    last = 3 + len(game.players)
    results = {
        user: Result(last, str(index), False, (), MISSES_TO_LAPSE, 0)
        for index, user in enumerate(deserters)
    }
    return results | {
        user: Result(
            place=min(_place(game, ally) for ally in sides[colour]),
            side=sides[colour][0],
            won=colour in game.outcome.winners and not game.outcome.drawn,
            turn_seconds=tuple(turns[colour]),
            missed=missed.count(colour),
            luck=lucks[colour],
        )
        for colour, user in people.items()
    }


def _place(game: Game, colour: str) -> int:
    if colour in game.lapsed:
        return 2
    if game.outcome and colour in game.outcome.winners:
        return 0
    return 3 + game.out[::-1].index(colour) if colour in game.out else 1


def _turn_seconds(entries: Sequence[Entry]) -> defaultdict[str, list[int]]:
    turns: defaultdict[str, list[int]] = defaultdict(list)
    began = 0.0
    for entry in entries:
        for event in entry.events:
            if isinstance(event, TurnStarted):
                began = entry.at
            elif isinstance(event, TurnEnded) and began:
                turns[event.player].append(round(entry.at - began))
    return turns
