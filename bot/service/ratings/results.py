"""What a finished game adds to each player's record."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Sized

from msgspec import Struct

from bot.engine import Event, Game
from bot.engine.combat.odds import luck
from bot.engine.events import Fought, GoBegan, HandedIn, Resigned, TimedOut, TurnEnded
from bot.engine.turn.endings import scores_by_side
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.service.tables import notes
from bot.service.tables.history import Entry
from bot.service.tables.table import Table

_TURNS_TO_BE_RATED = 2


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
    """By user. Empty unless the game is rated."""
    game = table.started()
    people = {seat.colour: seat.user for seat in table.seats if seat.user}
    deserters = [user for user in dict.fromkeys(table.deserters) if user not in people.values()]
    events = [event for entry in entries for event in entry.events]
    turns = _turn_seconds(entries)
    if not table.is_rated or table.closed or not game.outcome or not game.outcome.winners:
        return {}
    if not _was_contested(game, turns, people, len(deserters)):
        return {}
    lucks = luck_by_side(events)
    missed = [event.player for event in events if isinstance(event, TimedOut) and event.missed]
    places = places_in(game, entries)
    last = 2 * len(game.players) + 2
    results = {
        user: Result(last, str(index), False, (), MISSES_TO_LAPSE, 0)
        for index, user in enumerate(deserters)
    }
    for colour, user in people.items():
        side, place = game.rules.allies(game, colour), places[colour]
        results[user] = Result(
            place=place,
            side=side[0],
            won=place == 0 and not game.outcome.drawn,
            turn_seconds=tuple(turns[colour].values()),
            missed=missed.count(colour),
            luck=lucks[colour],
        )
    return results


def places_in(game: Game, entries: Sequence[Entry]) -> dict[str, int]:
    """The finishing order, by colour. Lower is better, and the numbers have gaps."""
    absent = _absent(game, entries)
    return {
        colour: _place_alone(game, colour)
        if colour in absent
        else place_of_side(game, game.rules.allies(game, colour))
        for colour in game.players
    }


def lapsed_in(game: Game) -> set[str]:
    # A seat that is conquered is no longer lapsed, but keeps its count.
    return {p for p, count in game.missed.items() if count >= MISSES_TO_LAPSE} | set(game.lapsed)


def _was_contested(
    game: Game, turns: Mapping[str, Sized], people: Iterable[str], deserters: int
) -> bool:
    """It lasted two rounds, and people on two sides were there for them."""
    had_turns = {player for player in game.players if len(turns[player]) >= _TURNS_TO_BE_RATED}
    lasted = game.round > _TURNS_TO_BE_RATED or had_turns.issuperset(game.players)
    sides = {game.rules.allies(game, colour) for colour in people if colour in had_turns}
    return lasted and bool(sides) and len(sides) + deserters >= 2


def _absent(game: Game, entries: Sequence[Entry]) -> set[str]:
    """Those who resigned, let their seat lapse, or let every one of their turns go by."""
    resigned: set[str] = set()
    timed_out: set[str] = set()
    moved: set[str] = set()
    for entry in entries:
        if isinstance(entry.note, notes.Replaced | notes.TookOver):
            timed_out.discard(entry.note.seat)
            moved.discard(entry.note.seat)
        if entry.round:
            moved |= {action.player for action in entry.actions if action.is_move}
            timed_out |= {event.player for event in entry.events if isinstance(event, TimedOut)}
        resigned |= {event.player for event in entry.events if isinstance(event, Resigned)}
    return resigned | lapsed_in(game) | (timed_out - moved)


def place_of_side(game: Game, side: tuple[str, ...]) -> int:
    """The winners, then the other survivors by their score, then those who are out."""
    if game.outcome and not set(side).isdisjoint(game.outcome.winners):
        return 0
    scores = scores_by_side(game)
    if side in scores:
        return 1 + sum(score > scores[side] for score in scores.values())
    return min(_place_alone(game, player) for player in side)


def _place_alone(game: Game, colour: str) -> int:
    """Behind every side that survived. Of those who are out, the last to go is placed best."""
    behind = len(game.players) + 1
    return behind + 1 + game.out[::-1].index(colour) if colour in game.out else behind


def _turn_seconds(entries: Sequence[Entry]) -> defaultdict[str, dict[int, int]]:
    """By player and round. Of a plan that was handed in twice, the last time counts."""
    turns: defaultdict[str, dict[int, int]] = defaultdict(dict)
    began = None
    for entry in entries:
        for event in entry.events:
            if isinstance(event, GoBegan):
                began = entry.at, event.round
            elif isinstance(event, TurnEnded | HandedIn) and began:
                turns[event.player][began[1]] = round(max(entry.at - began[0], 0))
    return turns
