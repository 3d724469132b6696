"""A game's past: its log a page at a time, its turns one by one, and a channel's earlier games."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import Refusal, mention
from bot.engine.events import GameOver, GoBegan
from bot.features.turn.extensions import Turn
from bot.games.registry import unit_of
from bot.orders.parsing.tokens import quoted, squeezed
from bot.runtime.work import run_work
from bot.tables import History, Seat, Table, TableStore
from bot.tables.costs import reading_cost
from bot.tables.history import decode_entry
from bot.tables.table import Holder
from bot.ui.formatting import MESSAGE_LIMIT, holder_of, length, with_names
from bot.ui.narration import narrate
from languages import listed, local_name, tr

_ENTRIES_READ_AT_ONCE = 40

# Where a page ends: an entry, and how many of its last lines have been shown already.
Bookmark = tuple[int, int]
_GAMES_LISTED = 25


class Subject(NamedTuple):
    """What a line has to be about. Either may be empty."""

    player: str = ""
    territory: str = ""


def read_player(table: Table, typed: str) -> str:
    """Who is meant, as a mention has it: by name, a word of it, user name, colour or mention."""
    key, people = squeezed(typed[:100]), dict[str, Seat | Holder]()
    for seat in table.seats:
        people[seat.colour] = seat
    for seat in table.seats:
        people |= {holder_of(seat, n): holder for n, holder in enumerate(seat.earlier)}
    for who, person in people.items():
        names = (f"<@{person.user}>", person.name, person.username)
        if typed.strip() in names or key in filter(None, map(squeezed, names)):
            return who
    sides = [*(seat.colour for seat in table.seats), *unit_of(table.started()).sides]
    found = [side for side in sides if key in (squeezed(side), squeezed(local_name(side)))]
    if key and not found:
        found = [who for who, each in people.items() if key in map(squeezed, each.name.split())]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(tr("Which one: {players}?", players=listed(map(mention, found), "or")))
    choices = listed(map(mention, dict.fromkeys([*people, *sides])), "or")
    raise Refusal(
        tr(
            "There is no player called {typed}. Choose {choices}.",
            typed=quoted(typed),
            choices=choices,
        )
    )


async def log_page(
    table: Table, history: History, viewer: str | None, start: Bookmark, subject: Subject
) -> tuple[str, Bookmark | None]:
    """The page's text, and the bookmark for the one before it, if there is one."""
    about, page = list(filter(None, subject)), list[str]()
    room, (last, shown) = MESSAGE_LIMIT, start
    for newest in range(last, 0, -_ENTRIES_READ_AT_ONCE):
        for entry in reversed(await history.between(newest - _ENTRIES_READ_AT_ONCE + 1, newest)):
            lines = narrate(table, [entry], viewer, about)[::-1]
            for index in range(shown if entry.number == last else 0, len(lines)):
                line = with_names(table, lines[index])
                room -= length(line) + 1
                if room < 0:
                    return "\n".join(reversed(page)), (entry.number, index)
                page.append(line)
    return "\n".join(reversed(page)) or tr(
        "The log has nothing of that, as far as you can see."
    ), None


class TurnEnd(NamedTuple):
    entry: int
    # 0 for the set-up.
    round: int


def turn_ends(records: Sequence[bytes]) -> list[TurnEnd]:
    """Where each turn ends. The last is the turn under way, if a move has been made in it."""
    entries, ends = [decode_entry(record) for record in records], list[TurnEnd]()
    for entry in entries:
        if any(isinstance(event, GoBegan | GameOver) for event in entry.events):
            ends.append(TurnEnd(entry.number, entry.round))
    if not ends or any(
        e.events and e.kind != "orders" for e in entries if e.number > ends[-1].entry
    ):
        ends.append(TurnEnd(entries[-1].number, entries[-1].round))
    return ends


async def turns_of(tables: TableStore, table: Table) -> list[TurnEnd]:
    records = await tables.history(table).stored_standing()
    return await run_work(
        partial(turn_ends, records), reading_cost(records), table.channel, table.game_name
    )


async def past_turn(tables: TableStore, table: Table, turns: Sequence[TurnEnd], index: int) -> Turn:
    start, end = turns[index - 1].entry if index else 0, turns[index].entry
    game = await tables.history(table).position(end)
    then = replace(table.as_at(end, game), paused=None, closed=None)
    history = tables.history(then)
    return Turn(then, await history.standing(after=start), await history.position(start))


def first_turn_of(round_number: int, turns: Sequence[TurnEnd]) -> int:
    for index, turn in enumerate(turns):
        if turn.round == round_number:
            return index
    last = turns[-1].round
    raise Refusal(
        tr(
            "Round {round_number} has not been played. Choose from 0, the set-up, to {last}.",
            round_number=round_number,
            last=last,
        )
    )


async def games_played_in(tables: TableStore, channel: int) -> list[Table]:
    """The channel's games that have started, the newest first."""
    found = await tables.recent_in(channel, _GAMES_LISTED)
    return [table for table in found if isinstance(table, Table) and table.game]


async def last_played(tables: TableStore, table: Table) -> Table:
    """The table itself, or under a lobby the game before it."""
    played = [table] if table.game else await games_played_in(tables, table.channel)
    found = played[0] if played else table
    found.started()
    return found
