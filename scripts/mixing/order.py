"""The ending, the winners, the ratings and the league have to agree on how a game went."""

import json
import re
from itertools import permutations

from bot.engine.events import TimedOut
from bot.features.leagues.scoring import POINTS_FOR_A_WIN, points_in
from bot.features.leagues.store import LeagueStore
from bot.tables.table import FORMER_PLAYER
from bot.ui.formatting import SYMBOLS

_LINE = re.compile(r"`(\d+)` (\S+) \*\*(.+?)\*\*: .*?(?: · rating (-?\d+) \(([-+]\d+)\))?$", re.M)


class Order:
    def __init__(self, server):
        self._server = server
        # By game: each seat's place, as the channel was told it.
        self._places = {}
        self._matches_checked = set()

    async def faults(self, messages):
        """`messages` are those that are new."""
        for message in messages:
            if message.content.startswith("**The whole war.**"):
                game_id = int(re.search(r"past\|(\d+)", str(message.components))[1])
                table = await self._server.bot.tables.numbered(game_id)
                async for fault in self._in_ending(table, message.content):
                    yield fault
        for league in await self._server.bot.parts[LeagueStore].in_server(self._server.guild.id):
            for match in (match for matches in league.rounds for match in matches):
                if match.game and match.ending:
                    async for fault in self._in_match(league, match):
                        yield fault

    async def _in_ending(self, table, text):
        lines = _LINE.findall(text)
        seats = {(SYMBOLS[seat.colour], seat.name): seat for seat in table.seats}
        # The ending still names somebody who is forgotten just after it.
        forgotten = {SYMBOLS[s.colour]: s for s in table.seats if s.name == FORMER_PLAYER}
        seats |= {(mark, name): forgotten[mark] for _, mark, name, *_ in lines if mark in forgotten}
        places = self._places[table.id] = {
            seats[symbol, name].colour: int(place)
            for place, symbol, name, *_ in reversed(lines)
            if (symbol, name) in seats
        }
        self._server.tally["checked: endings"] += 1
        if {colour for colour in places if places[colour] == 1} != set(table.game.outcome.winners):
            yield "the ending's first place is not the winners'"
        sql = "SELECT user_id, result FROM results WHERE game_id = ?"
        rows = await self._server.bot.database.reads.rows(sql, table.id)
        results = {table.colour_of(user): json.loads(result) for user, result in rows if user}
        results = {colour: result for colour, result in results.items() if colour in places}
        self._server.tally["checked: rated games"] += bool(rows)
        if _order({c: r["place"] for c, r in results.items()}) != _order(places, among=results):
            yield "the ending and the results give different orders"
        is_won = not table.game.outcome.drawn
        if any(result["won"] != (is_won and places[c] == 1) for c, result in results.items()):
            yield "the ending and the results name different winners"
        rated = [(int(p), int(now) - int(gain), int(gain)) for p, _, _, now, gain in lines if now]
        if len(rated) == len(rows) and sum(gain for *_, gain in rated) > len(rated) / 2:
            yield "merely playing raised the ratings"
        # Allies play at their mean rating, so only a table of equals is sure to be even.
        if len({before for _, before, _ in rated}) == 1 and len(rated) == len(rows):
            gains = {index: -gain for index, (*_, gain) in enumerate(rated)}
            if _order(gains) != _order({index: each[0] for index, each in enumerate(rated)}):
                yield "between equals, the ratings do not follow the places"

    async def _in_match(self, league, match):
        tables = self._server.bot.tables
        table = await tables.numbered(match.game)
        outcome, state = table.game.outcome, (table.id, match.ending, bool(table.game.outcome))
        if state in self._matches_checked or (outcome and table.id not in self._places):
            return
        self._matches_checked.add(state)
        self._server.tally["checked: league games"] += 1
        if outcome and match.ending == "void" and league.status == "playing":
            yield "the league shares the points of a game that was played out"
        if not outcome or match.ending == "void":
            return
        log, by_entrant = await tables.history(table).standing(), points_in(match)
        points = {s.colour: by_entrant[p] for s, p in zip(table.seats, match.players, strict=True)}
        if any(points[colour] for colour in points if _never_played(colour, log)):
            yield "the league gives points to somebody who never played"
        if any(points[c] == POINTS_FOR_A_WIN and c not in outcome.winners for c in points):
            yield "the league gives a win to somebody who did not win"
        places = self._places[table.id]
        kept = [
            s.colour
            for s, p in zip(table.seats, match.players, strict=True)
            if p not in match.absent
        ]
        kept = [colour for colour in kept if colour in places]
        if _order({colour: -points[colour] for colour in kept}) != _order(places, among=kept):
            yield "the ending and the league give different orders"


def _order(places, among=None):
    """Each two of whom the first is ahead."""
    return {
        (a, b)
        for a, b in permutations(places if among is None else among, 2)
        if places[a] < places[b]
    }


def _never_played(colour, log):
    played = [entry for entry in log if entry.round]
    timeouts = [event for entry in played for event in entry.events if isinstance(event, TimedOut)]
    moved = any(a.is_move and a.player == colour for entry in played for a in entry.actions)
    return not moved and any(each.player == colour and each.missed for each in timeouts)
